import type { Tally } from '../../stats/tally.js';
import type { TaggedPair } from './groups.js';
import { drawsNeededFor, type Reading, read } from './reading.js';
import type { Terms } from './terms.js';

/** `n` counts the draws that have a result; the rest of `planned` were cut off, failed, or were never scored. */
export interface Count extends Tally {
  planned: number;
}

export interface TaskCounts {
  task: string;
  tags: string[];
  baseline: Count;
  candidate: Count;
}

export interface Decision extends Reading {
  /** The same tests with every draw that has no result counted as a failure. Null when every draw has one. */
  strict: Reading | null;
}

function withMissingAsFailures(tasks: readonly TaskCounts[]): TaggedPair[] {
  const tally = ({ passed, n, planned, indices }: Count): Tally => ({
    passed,
    n: planned,
    ...(indices && { indices: [...indices, ...new Array<number>(planned - n).fill(0)] }),
  });
  return tasks.map(({ tags, baseline, candidate }) => ({
    tags,
    baseline: tally(baseline),
    candidate: tally(candidate),
  }));
}

/** Missing results can never make a candidate worse, but "not worse" must hold with them counted against both sides. */
export function decide(tasks: readonly TaskCounts[], terms: Terms): Decision {
  const counts = tasks.flatMap((task) => [task.baseline, task.candidate]);
  const reading = read(tasks, terms);
  const strict = counts.every((count) => count.n === count.planned) ? null : read(withMissingAsFailures(tasks), terms);

  const heldBack = reading.verdict === 'not_worse' && strict !== null && strict.verdict !== 'not_worse';
  const verdict = heldBack ? 'inconclusive' : reading.verdict;
  const draws = verdict === 'inconclusive' ? drawsToPlan(tasks, reading, strict, terms) : null;
  return { ...reading, verdict, strict, drawsToSettle: draws };
}

/** Allows for the share of draws that give no result, and is always more than the smaller side already has. */
function drawsToPlan(
  tasks: readonly TaskCounts[],
  reading: Reading,
  strict: Reading | null,
  terms: Terms,
): number | null {
  const total = (side: 'baseline' | 'candidate', field: 'n' | 'planned'): number =>
    tasks.reduce((count, task) => count + task[side][field], 0);
  const sides = ['baseline', 'candidate'] as const;
  const usable = Math.min(...sides.map((side) => total(side, 'n') / total(side, 'planned')));
  const planned = Math.min(...sides.map((side) => total(side, 'planned') / tasks.length));
  const { worse, notWorse } = drawsNeededFor(tasks, reading, terms);
  // Only the draws with a result can show "worse", while "not worse" has to be shown both ways.
  const strictly = strict ? drawsNeededFor(withMissingAsFailures(tasks), strict, terms).notWorse : 0;
  const draws = Math.min(worse / usable, Math.max(notWorse / usable, strictly));
  return Number.isFinite(draws) ? Math.max(Math.floor(planned) + 1, Math.ceil(draws)) : null;
}
