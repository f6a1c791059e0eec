import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueTimes } from './pace.js';

test('steps that are seconds of simulation play in real time', () => {
  assert.equal(dueTimes(Array(160).fill(0.125)).at(-1), 20);
});

test('a few large steps, or a very short run, are spread over eight seconds', () => {
  assert.deepEqual(dueTimes([1, 1, 1, 1]), [2, 4, 6, 8]);
  assert.equal(dueTimes(Array(100).fill(0.001)).at(-1), 8);
});
