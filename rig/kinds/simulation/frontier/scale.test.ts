import assert from 'node:assert/strict';
import { test } from 'node:test';
import { combined } from './combine.js';
import { indexOn } from './scale.js';

const digits = { unit: 'digits', plain: 2, best: 10, logarithmic: false };
const mass = { unit: 'kg', plain: 1000, best: 100, logarithmic: true };

test('the index is 0 at plain and 100 at best, with a floor and no ceiling', () => {
  assert.deepEqual(
    [null, 1, 2, 6, 10, 12].map((value) => indexOn(digits, value)),
    [0, 0, 0, 50, 100, 125],
  );
});

test('a logarithmic scale may run downwards', () => {
  assert.deepEqual(
    [2000, 1000, 100, 10].map((value) => Math.round(indexOn(mass, value))),
    [0, 0, 100, 200],
  );
  assert.equal(indexOn({ ...mass, best: 1e4 }, 0), 0);
});

test('a value with no finite place on the scale is an error, not a record', () => {
  assert.throws(() => indexOn(mass, 0), RangeError);
  assert.throws(() => indexOn({ ...digits, best: 2 }, 1), RangeError);
});

test('values are summed or averaged', () => {
  assert.deepEqual(
    ['sum', 'mean', 'geometric mean'].map((how) => combined(how, [2, 8])),
    [10, 5, 4],
  );
  assert.equal(combined('geometric mean', [0, 8]), 0);
  assert.throws(() => combined('geometric mean', [-1, -1]), RangeError);
});
