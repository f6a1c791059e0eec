import type { Rates } from './plant.js';

/** Dormand and Prince's pair of orders 5 and 4. The last stage is the result, and the next substep's first. */
const STAGES = [
  [1 / 5],
  [3 / 40, 9 / 40],
  [44 / 45, -56 / 15, 32 / 9],
  [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
  [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
  [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
];
const ERROR_WEIGHTS = [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40];
const TOLERANCE = 2e-11;

/** The motion `span` later under a constant force, or null once the integrator has used up its substeps. */
export type Advance = (start: readonly number[], force: number, span: number) => Float64Array | null;

/** `mostSubsteps` is shared by all calls, so that no series of states can keep the check busy. */
export function integrator(rates: Rates, size: number, mostSubsteps: number): Advance {
  const slopes = new Float64Array(ERROR_WEIGHTS.length * size);
  const slope = new Float64Array(size);
  const trial = new Float64Array(size);
  let substepsLeft = mostSubsteps;

  function blended(weights: readonly number[], entry: number): number {
    let sum = 0;
    for (let stage = 0; stage < weights.length; stage++) {
      sum += (weights[stage] ?? 0) * (slopes[stage * size + entry] ?? 0);
    }
    return sum;
  }

  /** Leaves the result in `trial` and its rates in `slope`, and returns its error as a share of the tolerance. */
  function attempt(motion: Float64Array, force: number, substep: number): number {
    for (const weights of STAGES) {
      for (let entry = 0; entry < size; entry++) {
        trial[entry] = (motion[entry] ?? 0) + substep * blended(weights, entry);
      }
      rates(trial, force, slope);
      slopes.set(slope, weights.length * size);
    }
    let error = 0;
    for (let entry = 0; entry < size; entry++) error = Math.max(error, Math.abs(blended(ERROR_WEIGHTS, entry)));
    return Number.isNaN(error) ? Number.POSITIVE_INFINITY : (substep * error) / TOLERANCE;
  }

  return (start, force, span) => {
    const motion = Float64Array.from(start);
    rates(motion, force, slope);
    slopes.set(slope);
    let substep = span / 4;
    for (let left = span; left > 0; ) {
      if (substepsLeft-- <= 0) return null;
      substep = Math.min(substep, left);
      const error = attempt(motion, force, substep);
      if (error <= 1) {
        motion.set(trial);
        slopes.set(slope);
        left -= substep;
      }
      substep *= Math.min(4, Math.max(0.2, 0.9 * error ** -0.2));
    }
    return motion;
  };
}
