import { exactTest } from './exact-test.js';
import { shuffleTest } from './shuffle-test.js';
import { haveIndices, indicesOf, type Tally } from './tally.js';

const TWO_SIDED_LEVEL = 0.05;

/** Whether two models differ, by a two-sided test of their labels at 5%. Both lists hold the same tasks in the same order. */
export function toldApart(a: readonly Tally[], b: readonly Tally[]): boolean {
  if (a.length !== b.length) throw new RangeError('Two models can be told apart only on the same tasks.');
  const { lower, higher } = haveIndices([...a, ...b])
    ? shuffleTest(indicesOf(a), indicesOf(b))
    : exactTest(a.map((baseline, task) => ({ baseline, candidate: b[task] as Tally })));
  return 2 * Math.min(lower, higher) <= TWO_SIDED_LEVEL;
}
