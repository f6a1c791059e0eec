// The stratified score interval of Miettinen and Nurminen (1985), with tasks as strata of equal weight. It takes the
// variance at the difference being tested, not the one observed, so that a few perfect draws never look certain.
import { bisect } from './bisect.js';
import { normalQuantile } from './distributions.js';
import type { Interval } from './intervals.js';
import { mean, type Pair, sum } from './tally.js';

const clamp = (x: number, low: number, high: number): number => Math.min(high, Math.max(low, x));

/** The candidate's likeliest pass rate, given that it lies `difference` above the baseline's: a cubic's root. */
function likeliestRate({ baseline, candidate }: Pair, difference: number): number {
  const rate = candidate.passed / candidate.n;
  const baselineRate = baseline.passed / baseline.n;
  const ratio = baseline.n / candidate.n;
  const a = 1 + ratio;
  const b = -(a + rate + ratio * baselineRate + difference * (ratio + 2));
  const c = difference ** 2 + difference * (2 * rate + a) + rate + ratio * baselineRate;
  const d = -rate * difference * (1 + difference);
  const shift = b / (3 * a);
  const v = shift ** 3 - (b * c) / (6 * a * a) + d / (2 * a);
  const u = Math.sqrt(Math.max(0, shift ** 2 - c / (3 * a)));
  const root = u === 0 ? -shift : 2 * u * Math.cos((Math.PI + Math.acos(clamp(v / u ** 3, -1, 1))) / 3) - shift;
  return clamp(root, Math.max(0, difference), Math.min(1, 1 + difference));
}

/** The variance that one draw on each side adds to a task's difference, were the true difference `difference`. */
export function drawVariances(pair: Pair, difference: number): { baseline: number; candidate: number } {
  const rate = likeliestRate(pair, difference);
  const draws = pair.baseline.n + pair.candidate.n;
  const unbiased = (p: number): number => Math.max(0, (p * (1 - p) * draws) / (draws - 1));
  return { baseline: unbiased(rate - difference), candidate: unbiased(rate) };
}

function standardError(pairs: readonly Pair[], difference: number): number {
  const variances = pairs.map((pair) => {
    const { baseline, candidate } = drawVariances(pair, difference);
    return baseline / pair.baseline.n + candidate / pair.candidate.n;
  });
  return Math.sqrt(sum(variances)) / pairs.length;
}

export function meanDifference(pairs: readonly Pair[]): number {
  return mean(pairs.map(({ baseline, candidate }) => candidate.passed / candidate.n - baseline.passed / baseline.n));
}

/** The candidate's mean pass rate less the baseline's, on these very tasks. Each needs draws on both sides. */
export function differenceInterval(pairs: readonly Pair[], confidence: number): Interval {
  const z = normalQuantile((1 + confidence) / 2);
  const estimate = meanDifference(pairs);
  const plausible = (difference: number): boolean =>
    Math.abs(estimate - difference) <= z * standardError(pairs, difference);
  return { estimate, low: bisect(estimate, -1, plausible), high: bisect(estimate, 1, plausible) };
}
