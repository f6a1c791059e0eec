import { traitsOf } from '../kinds/kinds.js';
import type { PlanRecord } from '../records/plan.js';
import { meanInterval, meanOfTasks } from '../stats/mean-index.js';
import { sum } from '../stats/tally.js';
import type { IndexMean, Reach, ResultRow } from './results.js';

/** The statistics work in fractions of the scale. */
export const asFraction = (index: number): number => index / 100;

// Rounded, so that the last bits of a quantile cannot differ between a site and its audit.
const asIndex = (fraction: number): number => Math.round(fraction * 1e6) / 1e4;

const zeros = (count: number): number[] => new Array<number>(count).fill(0);

/** One task's judged draws, and the number of its cut-offs that were left out. */
interface Drawn {
  indices: number[];
  leftOut: number;
}

function indexMean(tasks: Drawn[]): IndexMean | null {
  const samplesOf = (lists: number[][]): number[][] =>
    lists.filter(({ length }) => length > 0).map((list) => list.map(asFraction));
  const judged = samplesOf(tasks.map(({ indices }) => indices));
  if (judged.length === 0) return null;
  const { estimate, low, high } = meanInterval(judged);
  const withCutOffs = samplesOf(tasks.map(({ indices, leftOut }) => [...indices, ...zeros(leftOut)]));
  const ifCutOffsZero = sum(tasks.map(({ leftOut }) => leftOut)) > 0 ? asIndex(meanOfTasks(withCutOffs)) : null;
  return { estimate: asIndex(estimate), low: asIndex(low), high: asIndex(high), ifCutOffsZero };
}

export function rowIndex(
  reached: { indices: number[]; best: Reach | null },
  cutOffs: { countedWrong: number; leftOut: number },
): Required<Pick<ResultRow, 'index' | 'indices' | 'best'>> {
  const indices = [...reached.indices, ...zeros(cutOffs.countedWrong)].sort((a, b) => b - a);
  return { index: indexMean([{ indices, leftOut: cutOffs.leftOut }]), indices, best: reached.best };
}

export function totalIndex(rows: ResultRow[]): { index?: IndexMean | null } {
  if (!rows.every(({ indices }) => indices)) return {};
  const drawn = rows.map(({ indices = [], invalid, passRateBounds }) => ({
    indices,
    leftOut: passRateBounds ? invalid : 0,
  }));
  return { index: indexMean(drawn) };
}

export function isRankedByIndex(plan: PlanRecord): boolean {
  return plan.tasks.every(traitsOf(plan).scaleOf);
}

export const INDEX_SENSITIVITY =
  'These tasks are compared by index. How small a drop shows depends on how much the draws vary, which only a run can tell.';
