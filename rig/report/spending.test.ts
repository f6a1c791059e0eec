import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SpendingTally } from './spending.js';

function spendingOf(...attempts) {
  const tally = new SpendingTally();
  tally.add({
    attempts: attempts.map(({ input = null, output = null, ...rest }) => ({
      httpStatus: 200,
      failure: null,
      totalMs: 1,
      usage: { input, output, reasoning: null },
      ...rest,
    })),
  });
  return tally.total({ input: 3, output: 15 });
}

test('input and output each have their price', () => {
  const { cost, uncounted } = spendingOf({ input: 2e6, output: 1e6 });
  assert.deepEqual([cost, uncounted], [21, 0]);
});

test('half a count is charged for, and is said to be incomplete', () => {
  const costs = [spendingOf({ input: 1e6 }), spendingOf({ output: 1e6 })];
  assert.deepEqual(
    costs.flatMap(({ cost, uncounted }) => [cost, uncounted]),
    [3, 1, 15, 1],
  );
});

test('requests that were never accepted leave no cost, no missing count and no time', () => {
  const refused = [null, 300, 429].map((httpStatus) => ({ httpStatus, failure: {} }));
  const { cost, uncounted, latencyMs } = spendingOf(...refused);
  assert.deepEqual([cost, uncounted, latencyMs], [null, 0, null]);
});

test('the time is the median, in whatever order the answers came', () => {
  assert.equal(spendingOf({ totalMs: 900 }, { totalMs: 10_000 }, { totalMs: 80 }).latencyMs, 900);
});
