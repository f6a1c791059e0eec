import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { differenceInterval } from './difference.js';

const pair = (a, m, b, n) => ({ candidate: { passed: a, n: m }, baseline: { passed: b, n } });

test('one task gives the known Miettinen-Nurminen intervals', () => {
  for (const [counts, low, high] of [
    [[56, 70, 48, 80], 0.0528, 0.3382],
    [[9, 10, 3, 10], 0.17, 0.8406],
    [[5, 56, 0, 29], -0.0326, 0.1933],
    [[0, 10, 0, 20], -0.1658, 0.2844],
    [[10, 10, 0, 20], 0.7156, 1],
  ]) {
    const interval = differenceInterval([pair(...counts)], 0.95);
    assert.ok(Math.abs(interval.low - low) < 1e-4 && Math.abs(interval.high - high) < 1e-4, JSON.stringify(interval));
  }
});

test('the interval holds its estimate, has width, and mirrors when the sides swap', () => {
  const count = fc.integer({ min: 1, max: 12 }).chain((n) => fc.record({ passed: fc.nat(n), n: fc.constant(n) }));
  const tasks = fc.array(fc.record({ baseline: count, candidate: count }), { minLength: 1, maxLength: 6 });
  const property = fc.property(tasks, (pairs) => {
    const { estimate, low, high } = differenceInterval(pairs, 0.95);
    const swapped = pairs.map(({ baseline, candidate }) => ({ baseline: candidate, candidate: baseline }));
    assert.ok(-1 <= low && low <= estimate && estimate <= high && high <= 1 && high - low > 0.01);
    assert.ok(Math.abs(differenceInterval(swapped, 0.95).high + low) < 1e-5);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
