import { betaCdf, normalQuantile } from '../../stats/distributions.js';
import { POWER } from '../../stats/power.js';
import { effectiveDraws, meanRate, type Tally } from '../../stats/tally.js';
import { ROUNDING } from './effect.js';

export interface FloorResult {
  floor: number;
  /** The candidate's pass rate; null when it has no result. */
  rate: number | null;
  /** `broken` is a rate under the floor by more than chance; `unsettled` is one under it by less, or none at all. */
  state: 'met' | 'broken' | 'unsettled';
}

/** An exact binomial test. Tasks with differing rates vary less than one binomial does, so it errs on the safe side. */
export function checkFloor(tasks: readonly Tally[], floor: number, level: number): FloorResult {
  const drawn = tasks.filter((task) => task.n > 0);
  if (drawn.length === 0) return { floor, rate: null, state: 'unsettled' };
  const rate = meanRate(drawn);
  if (rate >= floor - ROUNDING) return { floor, rate, state: 'met' };
  const n = effectiveDraws(drawn);
  const chanceOfSoFew = 1 - betaCdf(floor, rate * n + 1, (1 - rate) * n);
  return { floor, rate, state: chanceOfSoFew <= level ? 'broken' : 'unsettled' };
}

/** The draws a task that would likely show an unsettled floor to be broken, should the observed rate hold. */
export function drawsToBreak({ floor, rate }: FloorResult, tasks: number, level: number): number {
  if (rate === null) return Number.POSITIVE_INFINITY;
  const deviation = (p: number): number => Math.sqrt(p * (1 - p));
  const reach = normalQuantile(1 - level) * deviation(floor) + normalQuantile(POWER) * deviation(rate);
  const gap = floor - rate;
  return Math.ceil(((reach / gap) ** 2 + 1 / gap) / tasks);
}
