/** For a trial whose steps are not seconds of simulation. */
const SPREAD_SECONDS = 8;
const FILM = { fewestSteps: 30, longestStep: 0.25, shortest: 2, longest: 60 };

/** When each step is due, in seconds from the start of the replay. */
export function dueTimes(steps: number[]): number[] {
  let total = 0;
  const elapsed = steps.map((dt) => {
    total += dt;
    return total;
  });
  const isFilm =
    steps.length >= FILM.fewestSteps &&
    steps.every((dt) => dt >= 0 && dt <= FILM.longestStep) &&
    total >= FILM.shortest &&
    total <= FILM.longest;
  return isFilm ? elapsed : steps.map((_, index) => (SPREAD_SECONDS * (index + 1)) / steps.length);
}
