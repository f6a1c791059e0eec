import { bisect } from '../../stats/bisect.js';
import type { Random } from '../../stats/random.js';
import { mean } from '../../stats/tally.js';
import { DEFAULT_TERMS } from '../verdict/terms.js';
import type { TrueTask, World } from './simulate.js';

const { margin } = DEFAULT_TERMS;

/** The baseline's true pass rate on each of so many tasks. */
export type Shape = (tasks: number, random: Random) => number[];
/** The candidate's true pass rates, given the baseline's. */
export type Change = (rates: number[]) => number[];

const lowered = (rate: number, logits: number): number => rate / (rate + (1 - rate) * Math.exp(logits));

export const mixed: Shape = (tasks, random) =>
  Array.from({ length: tasks }, () => 1 / (1 + Math.exp(-random.normal(0.5, 1))));
export const allAt =
  (rate: number): Shape =>
  (tasks) =>
    new Array<number>(tasks).fill(rate);
export const allOrNothing: Shape = (tasks) => Array.from({ length: tasks }, (_, task) => (task % 3 === 2 ? 0 : 1));

export const unchanged: Change = (rates) => rates;
export const downByLogits =
  (logits: number): Change =>
  (rates) =>
    rates.map((rate) => lowered(rate, logits));

/** Every task loses the same share of its passes, and the mean drops by exactly the margin. */
export const marginSpread: Change = (rates) => rates.map((rate) => rate * Math.max(0, 1 - margin / mean(rates)));

/** Every task loses the same number of logits, and the mean drops by exactly the margin. */
export const marginInLogits: Change = (rates) => {
  const logits = bisect(0, 30, (tried) => mean(rates) - mean(downByLogits(tried)(rates)) < margin);
  return downByLogits(logits)(rates);
};

/** The first tasks stop passing altogether, until the mean has dropped by exactly the margin. */
export const marginInFewTasks: Change = (rates) => {
  let left = margin * rates.length;
  return rates.map((rate) => {
    const lost = Math.min(rate, left);
    left -= lost;
    return rate - lost;
  });
};

export interface Design {
  tasks: number;
  draws: number;
  /** The tasks are dealt to this many risk areas in turn. */
  areas?: number;
  /** Each side of each task keeps from 1 to `draws` draws. */
  unequal?: boolean;
}

export function world({ tasks, draws, areas, unequal }: Design, shape: Shape, change: Change): World {
  return (random) => {
    const baseline = shape(tasks, random);
    const kept = (): number => (unequal ? random.int(1, draws) : draws);
    return change(baseline).map(
      (candidate, task): TrueTask => ({
        baseline: baseline[task] as number,
        candidate,
        tags: areas ? [`area-${task % areas}`] : [],
        baselineDraws: kept(),
        candidateDraws: kept(),
      }),
    );
  };
}

/** The first of `areas` risk areas drops by `logits`, while the others gain `gain` logits. */
export function oneAreaDown(areas: number, logits: number, gain = 0): Change {
  return (rates) => rates.map((rate, task) => lowered(rate, task % areas === 0 ? logits : -gain));
}
