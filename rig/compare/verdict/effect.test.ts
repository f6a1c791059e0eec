import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawsNeededIn, effectIn, isDrop, isSuspect, verdictOn } from './effect.js';

const pair = (baseline, candidate, n) => ({ baseline: { passed: baseline, n }, candidate: { passed: candidate, n } });
const groupOf = (...tasks) => ({ area: null, tasks, level: 0.025, confidence: 0.95 });

test('a p-value of exactly 1 in 20 meets a level of 5%', () => {
  const effect = effectIn(groupOf(pair(3, 0, 3)));
  assert.deepEqual([isDrop(effect, 0.05), isDrop(effect)], [true, false]);
});

test('a drop within the margin is not suspect, however sure it is', () => {
  const effect = effectIn(groupOf(pair(200, 190, 200)));
  assert.deepEqual([isSuspect(effect, 0.1), isSuspect(effect, 0.02)], [false, true]);
});

test('with no task on both sides there is no effect and no verdict', () => {
  assert.equal(verdictOn(effectIn(groupOf(pair(0, 0, 0))), 0.1), 'inconclusive');
});

test('equal runs can only come to be "not worse", and a drop past the margin only "worse"', () => {
  const needed = (task) => {
    const group = groupOf(task, pair(0, 0, 0));
    return drawsNeededIn(group, effectIn(group), 0.1);
  };
  assert.deepEqual(needed(pair(500, 500, 1000)), { worse: Number.POSITIVE_INFINITY, notWorse: 410 });
  assert.deepEqual(needed(pair(800, 600, 1000)), { worse: 92, notWorse: Number.POSITIVE_INFINITY });
});
