import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from './random.js';
import { mean } from './tally.js';

test('a seed keeps its sequence from one version to the next', () => {
  const random = seededRandom(1);
  assert.deepEqual([random.next(), random.int(1, 6)], [0.9943730831349852, 6]);
  assert.notEqual(seededRandom(2).next(), seededRandom(1).next());
});

test('whole numbers reach both ends, and an empty range is refused', () => {
  const random = seededRandom('ends');
  assert.deepEqual(new Set(Array.from({ length: 100 }, () => random.int(-1, 1))), new Set([-1, 0, 1]));
  assert.throws(() => random.pick([]), RangeError);
});

test('a shuffle reaches every order and leaves its input alone', () => {
  const random = seededRandom('orders');
  const items = Object.freeze(['a', 'b', 'c']);
  assert.equal(new Set(Array.from({ length: 100 }, () => random.shuffle(items).join(''))).size, 6);
});

test('normal numbers have the mean and deviation asked for', () => {
  const random = seededRandom('normal');
  const values = Array.from({ length: 20_000 }, () => random.normal(3, 2));
  assert.ok(Math.abs(mean(values) - 3) < 0.05);
  assert.ok(Math.abs(mean(values.map((value) => (value - 3) ** 2)) - 4) < 0.15);
});
