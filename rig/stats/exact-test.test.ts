import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { exactTest, smallestP } from './exact-test.js';
import { toldApart } from './told-apart.js';

const of = (passed, n) => ({ passed, n });
const tally = fc
  .integer({ min: 0, max: 3 })
  .chain((n) => fc.integer({ min: 0, max: n }).map((passed) => of(passed, n)));

/** The candidate's passes under every way of dealing a task's draws. */
function deals({ baseline, candidate }) {
  const ones = (bits) => [...bits.toString(2)].filter((bit) => bit === '1').length;
  const passes = 2 ** (baseline.passed + candidate.passed) - 1;
  return [...Array(2 ** (baseline.n + candidate.n)).keys()]
    .filter((hand) => ones(hand) === candidate.n)
    .map((hand) => ones(hand & passes));
}

test('the p-value is the share of all permutations within tasks', () => {
  const tasks = fc.array(fc.record({ baseline: tally, candidate: tally }), { maxLength: 3 });
  const property = fc.property(tasks, (pairs) => {
    const totals = pairs.map(deals).reduce((all, next) => all.flatMap((a) => next.map((b) => a + b)), [0]);
    const observed = pairs.reduce((total, pair) => total + pair.candidate.passed, 0);
    const { lower, higher } = exactTest(pairs);
    const least = Math.min(...totals);
    assert.ok(Math.abs(smallestP(pairs) - totals.filter((total) => total === least).length / totals.length) < 1e-9);
    assert.ok(Math.abs(lower - totals.filter((total) => total <= observed).length / totals.length) < 1e-9);
    assert.ok(Math.abs(higher - totals.filter((total) => total >= observed).length / totals.length) < 1e-9);
  });
  fc.assert(property, { seed: 1 });
});

test('very many draws agree with the normal limit', () => {
  const { lower } = exactTest([{ baseline: of(50_219, 100_000), candidate: of(49_781, 100_000) }]);
  assert.ok(Math.abs(lower - 0.025) < 0.001);
  assert.equal(exactTest([{ baseline: of(9000, 9000), candidate: of(0, 9000) }]).lower, 0);
});

test('5 of 5 is told from 0 of 5, either way round, but not from 2 of 5', () => {
  assert.equal(toldApart([of(5, 5)], [of(0, 5)]), true);
  assert.equal(toldApart([of(0, 5)], [of(5, 5)]), true);
  assert.equal(toldApart([of(5, 5)], [of(2, 5)]), false);
  assert.equal(toldApart([of(5, 5)], [of(0, 0)]), false);
});
