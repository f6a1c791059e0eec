import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawsToTellFrom, smallestDetectableDrop } from './power.js';

test("the smallest detectable drop is within a point of where Fisher's exact test has 80% power", () => {
  for (const [tasks, draws, exact] of [
    [1, 10, 0.681],
    [10, 5, 0.29],
    [20, 5, 0.203],
  ]) {
    assert.ok(Math.abs(smallestDetectableDrop(tasks, draws) - exact) < 0.01, `${tasks} tasks of ${draws} draws`);
  }
});

test('one task needs four draws before even all to nothing shows', () => {
  assert.equal(smallestDetectableDrop(1, 3), null);
  assert.ok(smallestDetectableDrop(1, 4) > 0.9);
});

test('telling 60% from 80% takes 92 draws a side, which the tasks share', () => {
  const pair = { baseline: { passed: 800, n: 1000 }, candidate: { passed: 600, n: 1000 } };
  assert.equal(drawsToTellFrom([pair], -0.2, 0, 0.025), 92);
  assert.equal(drawsToTellFrom(Array(4).fill(pair), -0.2, 0, 0.025), 23);
  assert.equal(drawsToTellFrom([pair], -0.1, 0.7 - 0.8, 0.025), Number.POSITIVE_INFINITY);
});
