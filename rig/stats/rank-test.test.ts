import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rankTest } from './rank-test.js';

test('one task gives the rank-sum test: U = 0 at five a side is z = 2.611', () => {
  assert.equal(rankTest([{ baseline: [1, 2, 3, 4, 5], candidate: [6, 7, 8, 9, 10] }]).toFixed(4), '0.0090');
});

test('ties, and tasks that differ only from each other, show no shift', () => {
  const tasks = [
    { baseline: [1, 1, 1, 1], candidate: [1] },
    { baseline: [900], candidate: [900, 900, 900, 900] },
  ];
  assert.equal(rankTest(tasks), 1);
});

test('unsorted values with ties match the Mann-Whitney test, and a task with an empty side adds nothing', () => {
  const task = { baseline: [1, 2, 2, 10, 30, 4], candidate: [2, 9, 30, 100] };
  assert.equal(rankTest([task]).toFixed(4), '0.2337');
  assert.equal(rankTest([task, { baseline: [5], candidate: [] }, { baseline: [], candidate: [5] }]), rankTest([task]));
});

test("each task's ranks are scaled by one more than their number", () => {
  // The statistic is 1/6 + 2/5 and its variance 1/36 + 1/15, so z = 1.844.
  const tasks = [
    { baseline: [1], candidate: [2] },
    { baseline: [1, 2], candidate: [3, 4] },
  ];
  assert.equal(rankTest(tasks).toFixed(3), '0.065');
});
