import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyPassRule } from './pass-rule.js';

function measureOf(points, share, require = []) {
  const checks = Object.entries(points).map(([id, earned]) => ({ id, points: earned, max: 25, evidence: [] }));
  return applyPassRule({ scorer: 'sample/1', checks }, { share, require });
}

test('exactly the share passes, whatever floating point makes of it, and one point less fails', () => {
  assert.ok(0.28 * 25 > 7);
  assert.equal(measureOf({ loop: 7 }, 0.28).passed, true);
  assert.equal(measureOf({ loop: 6 }, 0.28).passed, false);
});

test('a required check needs all its points, and the others need not', () => {
  assert.equal(measureOf({ syntax: 25, loop: 24 }, 0.5, ['syntax']).passed, true);
  assert.equal(measureOf({ syntax: 24, loop: 25 }, 0.5, ['syntax']).passed, false);
});

test('no points never pass, even where no share is asked for', () => {
  assert.equal(measureOf({ loop: 0 }, 0).passed, false);
  assert.equal(measureOf({ loop: 1 }, 0).passed, true);
});

test('a rule that requires an unknown check gives no score', () => {
  assert.deepEqual(measureOf({ syntax: 25, loop: 25 }, 0.5, ['loop', 'lop']), {
    state: 'check_failed',
    why: 'The pass rule requires "lop"; the checks are syntax, loop.',
  });
});
