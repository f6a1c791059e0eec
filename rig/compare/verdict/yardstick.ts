import { differenceInterval } from '../../stats/difference.js';
import { betaCdf, logChoose, normalQuantile } from '../../stats/distributions.js';
import { exactTest, smallestP } from '../../stats/exact-test.js';
import type { Interval } from '../../stats/intervals.js';
import { meanDifference, meanOfTasks, reachTowards, varianceTowards } from '../../stats/mean-index.js';
import { drawsToTellFrom, POWER } from '../../stats/power.js';
import { shuffleTest } from '../../stats/shuffle-test.js';
import { effectiveDraws, haveIndices, indicesOf, meanRate, type Pair, sum, type Tally } from '../../stats/tally.js';

/** What two runs are compared by. Figures are fractions, of the draws or of the scale. Every task given has draws. */
export interface Yardstick {
  name: 'pass rate' | 'index';
  level(tasks: readonly Tally[]): number;
  difference(pairs: readonly Pair[], confidence: number): Interval;
  /** The p-value that the candidate is lower. */
  lower(pairs: readonly Pair[]): number;
  /** The least that `lower` could be, however these draws were dealt. */
  smallestP(pairs: readonly Pair[]): number;
  /** The draws a task at which a test at `level` would likely tell a true difference of `truth` from `other`. */
  drawsToTell(pairs: readonly Pair[], truth: number, other: number, level: number): number;
  /** Whether a figure under the floor is so by more than chance. */
  isUnder(tasks: readonly Tally[], floor: number, level: number): boolean;
  /** The draws in all that would likely show that, should the figure hold. */
  drawsToShowUnder(tasks: readonly Tally[], floor: number, level: number): number;
}

const PASS_RATE: Yardstick = {
  name: 'pass rate',
  level: meanRate,
  difference: differenceInterval,
  lower: (pairs) => exactTest(pairs).lower,
  smallestP,
  drawsToTell: drawsToTellFrom,
  // An exact binomial test. Tasks with differing rates vary less than one binomial does, so it errs on the safe side.
  isUnder(tasks, floor, level) {
    const [rate, n] = [meanRate(tasks), effectiveDraws(tasks)];
    return 1 - betaCdf(floor, rate * n + 1, (1 - rate) * n) <= level;
  },
  drawsToShowUnder(tasks, floor, level) {
    const rate = meanRate(tasks);
    const deviation = (p: number): number => Math.sqrt(p * (1 - p));
    const reach = normalQuantile(1 - level) * deviation(floor) + normalQuantile(POWER) * deviation(rate);
    return (reach / (floor - rate)) ** 2 + 1 / (floor - rate);
  },
};

const sideOf = (pairs: readonly Pair[], side: keyof Pair): Tally[] => pairs.map((pair) => pair[side]);

/** The variance of a side's mean, had it one draw a task. */
function unitVariance(end: 'low' | 'high', tasks: readonly Tally[]): number {
  return (varianceTowards(end, indicesOf(tasks)) * effectiveDraws(tasks)) / tasks.length;
}

function drawsForGap(variance: number, gap: number, level: number): number {
  return (variance * (normalQuantile(1 - level) + normalQuantile(POWER)) ** 2) / gap ** 2;
}

const INDEX: Yardstick = {
  name: 'index',
  level: (tasks) => meanOfTasks(indicesOf(tasks)),
  difference: (pairs, confidence) =>
    meanDifference(indicesOf(sideOf(pairs, 'baseline')), indicesOf(sideOf(pairs, 'candidate')), confidence),
  lower: (pairs) => shuffleTest(indicesOf(sideOf(pairs, 'baseline')), indicesOf(sideOf(pairs, 'candidate'))).lower,
  smallestP: (pairs) =>
    Math.exp(-sum(pairs.map(({ baseline, candidate }) => logChoose(baseline.n + candidate.n, baseline.n)))),
  drawsToTell(pairs, truth, other, level) {
    const variance = unitVariance('high', sideOf(pairs, 'baseline')) + unitVariance('low', sideOf(pairs, 'candidate'));
    return Math.ceil(drawsForGap(variance, truth - other, level));
  },
  isUnder: (tasks, floor, level) => INDEX.level(tasks) + reachTowards('high', indicesOf(tasks), level) < floor,
  drawsToShowUnder: (tasks, floor, level) =>
    tasks.length * drawsForGap(unitVariance('high', tasks), floor - INDEX.level(tasks), level),
};

export function yardstickFor(tasks: readonly Tally[]): Yardstick {
  return haveIndices(tasks) ? INDEX : PASS_RATE;
}

export function yardstickOf(pairs: readonly Pair[]): Yardstick {
  return yardstickFor(pairs.flatMap(({ baseline, candidate }) => [baseline, candidate]));
}
