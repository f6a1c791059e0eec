// Scores with no ceiling, as fractions of their scale: 0 is a plain solution, and 1 the best known.
import { tQuantile } from './distributions.js';
import type { Interval } from './intervals.js';
import { mean, sum } from './tally.js';

/** The draws of each task. Every task has at least one. */
export type Samples = readonly (readonly number[])[];

/** The imagined draw is known exactly, which is worth a few degrees of freedom. Without them one draw would say nothing. */
const FREEDOM_IMAGINED = 3;

/** Every task weighs the same. */
export function meanOfTasks(tasks: Samples): number {
  return mean(tasks.map(mean));
}

/**
 * The variance of that mean, towards one end of the scale. A few draws that agree may have missed a rare failure or a
 * rare success, so one more draw is imagined at that end, shared among the tasks.
 */
export function varianceTowards(end: 'low' | 'high', tasks: Samples): number {
  const weight = 1 / tasks.length;
  const variances = tasks.map((draws) => {
    const centre = mean(draws);
    // Past the best known there is no end, so a tenth of the scale beyond the best draw stands for it.
    const far = end === 'low' ? 0 : draws.reduce((highest, draw) => Math.max(highest, draw + 0.1), 1);
    const squares = sum(draws.map((draw) => (draw - centre) ** 2)) + weight * (far - centre) ** 2;
    return squares / (draws.length - 1 + weight) / draws.length;
  });
  return sum(variances) / tasks.length ** 2;
}

/** How far the true mean may lie from the one seen, towards one end, with this chance of lying further. */
export function reachTowards(end: 'low' | 'high', tasks: Samples, chance: number): number {
  const freedom = sum(tasks.map((draws) => draws.length - 1)) + FREEDOM_IMAGINED;
  const reach = tQuantile(1 - chance, freedom) * Math.sqrt(varianceTowards(end, tasks));
  // With a draw or two the formula overshoots all sense, so it stops at 0, and at the best known or twice the best draw.
  const highest = tasks.flat().reduce((top, draw) => Math.max(top, 2 * draw), 1);
  return Math.min(reach, end === 'low' ? meanOfTasks(tasks) : highest - meanOfTasks(tasks));
}

/** The mean on these very tasks, with its 95% interval. */
export function meanInterval(tasks: Samples): Interval {
  const estimate = meanOfTasks(tasks);
  return {
    estimate,
    low: estimate - reachTowards('low', tasks, 0.025),
    high: estimate + reachTowards('high', tasks, 0.025),
  };
}

/** The candidate's mean less the baseline's. Each end joins the two reaches that push towards it. */
export function meanDifference(baseline: Samples, candidate: Samples, confidence: number): Interval {
  const chance = (1 - confidence) / 2;
  const estimate = meanOfTasks(candidate) - meanOfTasks(baseline);
  return {
    estimate,
    low: estimate - Math.hypot(reachTowards('low', candidate, chance), reachTowards('high', baseline, chance)),
    high: estimate + Math.hypot(reachTowards('high', candidate, chance), reachTowards('low', baseline, chance)),
  };
}
