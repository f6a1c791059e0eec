import { test } from 'node:test';
import { frozen } from './frozen.js';
import { internals } from './internals.js';
import { onlyMembers } from './released-part.js';
import { assertSameResults } from './same-results.js';

const stats = await internals.statistics();
const { summarise, inRankOrder, standingsOf } = await internals.report();

test('one task has the same interval, pass@k and pass^k', () =>
  assertSameResults('arithmetic/task', (passed, n) => ({
    interval: stats.wilson(passed, n),
    atK: [1, 2, 5, 10].map((k) => [stats.passAtK(passed, n, k), stats.passAllK(passed, n, k)]),
  })));

test('several tasks pool to the same interval', () =>
  assertSameResults('arithmetic/pooled', (tasks) => stats.pooledPassRate(tasks)));

test('two models differ by the same interval and the same tests', () =>
  assertSameResults('arithmetic/pairs', (pairs) => ({
    interval: stats.differenceInterval(pairs, 0.95),
    exact: stats.exactTest(pairs),
    apart: stats.toldApart(
      pairs.map(({ baseline }) => baseline),
      pairs.map(({ candidate }) => candidate),
    ),
  })));

test('two sets of values give the same rank test', () =>
  assertSameResults('arithmetic/ranks', (tasks) => stats.rankTest(tasks)));

test('a run sums to the same rows and totals, and its models take the same places', () => {
  const members = new Set(frozen('arithmetic/members'));
  return assertSameResults('arithmetic/runs', async (run, plan, slots) => {
    const { basis, results, models } = await summarise(run, plan, slots);
    const ranked = inRankOrder(
      models.map((total) => ({ total, rows: results.filter((row) => row.model === total.model) })),
    );
    return {
      figures: onlyMembers({ basis, results, models }, members),
      places: standingsOf(ranked, ranked).map(({ total, places }) => [total.model, places]),
    };
  });
});
