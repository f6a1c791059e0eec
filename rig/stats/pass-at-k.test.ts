import assert from 'node:assert/strict';
import { test } from 'node:test';
import { passAllK, passAtK } from './pass-at-k.js';

test('of the 10 pairs from 2 passes and 3 failures, 7 hold a pass and 1 holds two', () => {
  assert.equal(passAtK(2, 5, 2).toFixed(9), '0.700000000');
  assert.equal(passAllK(2, 5, 2).toFixed(9), '0.100000000');
});

test('certain outcomes are exactly 0 and 1', () => {
  assert.deepEqual([passAtK(0, 5, 3), passAtK(3, 5, 3), passAllK(2, 5, 3), passAllK(5, 5, 3)], [0, 1, 0, 1]);
});

test('fewer than k draws give no estimate', () => {
  assert.deepEqual([passAtK(2, 2, 3), passAllK(2, 2, 3)], [null, null]);
});
