import { bisect } from './bisect.js';
import { drawVariances } from './difference.js';
import { logChoose, normalQuantile } from './distributions.js';
import { mean, type Pair } from './tally.js';

/** Temperature 0 is not deterministic, and fewer draws a task than this say little. */
export const ADVISED_DRAWS = 5;
export const POWER = 0.8;

/** The level of a comparison's overall test, which leaves the other half of 5% to the risk areas. */
const LEVEL = 0.025;

/**
 * The smallest drop in pass rate, as a fraction, that comparing two runs of this size calls worse 80% of the time.
 * It assumes the noisiest tasks, those that pass about half the time. Null when not even all to nothing would show.
 */
export function smallestDetectableDrop(tasks: number, draws: number): number | null {
  const smallestP = Math.exp(-tasks * logChoose(2 * draws, draws));
  if (smallestP > LEVEL) return null;
  const n = tasks * draws;
  const threshold = normalQuantile(1 - LEVEL) * Math.sqrt(0.5 / n) + 1 / n;
  const spread = normalQuantile(POWER) * Math.sqrt(0.5 / n);
  return bisect(1, 0, (drop) => drop >= threshold + spread * Math.sqrt(1 - drop ** 2));
}

/**
 * The draws a task, on each side, at which a one-sided test at `level` has an 80% chance of telling a true
 * difference of `truth` from `other`, on tasks like these. Infinite when the two are equal.
 */
export function drawsToTellFrom(pairs: readonly Pair[], truth: number, other: number, level: number): number {
  const gap = Math.abs(truth - other);
  if (gap < 1e-9) return Number.POSITIVE_INFINITY;
  const deviationAt = (difference: number): number =>
    Math.sqrt(mean(pairs.map((pair) => drawVariances(pair, difference)).map((one) => one.baseline + one.candidate)));
  const reach = normalQuantile(1 - level) * deviationAt(other) + normalQuantile(POWER) * deviationAt(truth);
  // Counts move in whole draws, which costs an exact test about 2 / gap more of them.
  return Math.ceil(((reach / gap) ** 2 + 2 / gap) / pairs.length);
}
