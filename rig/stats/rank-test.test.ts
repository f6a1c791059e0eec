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
