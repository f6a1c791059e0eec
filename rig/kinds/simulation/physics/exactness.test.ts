import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judge } from './judge.js';
import { seedWords } from './plan.js';
import { physicsTools } from './tools.js';

const { solve } = physicsTools(seedWords(''));

test('solve runs forward in time, so a decay decays', () => {
  assert.ok(Math.abs(solve({ x: 1 }, ({ x }) => ({ x: -x }))(1).x - Math.exp(-1)) < 1e-9);
});

test('solve refuses a step that would never arrive', () => {
  for (const step of [0, -0.1]) assert.throws(() => solve({ x: 1 }, () => ({ x: 0 }), step)(1), /cannot reach time/);
});

test('an error of exactly the tolerance passes, and readings that never came do not', () => {
  const comparison = { quantity: 'y', unit: 'm', tolerance: 0.5, expected: [1] };
  const plan = { trials: [{ id: 'fall', law: '', params: {}, dt: 1, times: [0], comparisons: [comparison] }] };
  const pointsFor = (readings) => judge(plan, [], readings).checks[0].points;
  assert.deepEqual([[[[1.5]]], [[[1.5001]]], [[]], []].map(pointsFor), [1, 0, 0, 0]);
});
