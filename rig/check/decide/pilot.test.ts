import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GENERATOR_NAMES } from '../../kinds/competence/generators/generators.js';
import { seededRandom } from '../../stats/random.js';
import { simulatePilot } from '../testing/simulated-check.js';
import { allocate } from './allocate.js';
import { nextPilotRound } from './pilot.js';

const levelsFor = (logit) => simulatePilot({ logit, logTokens: () => 5 }, seededRandom(1));

test('the pilot finds where a model starts to fail, anywhere on the dial', () => {
  for (const skill of [3, 12, 21]) {
    const levels = levelsFor(({ level }) => skill - level).map(({ level }) => level);
    const accuracy = levels.reduce((sum, level) => sum + 1 / (1 + Math.exp(level - skill)), 0) / levels.length;
    assert.ok(accuracy > 0.7 && accuracy < 0.95, `${skill}: ${levels}`);
  }
});

test('a model that never fails gets the top level', () => {
  assert.deepEqual(
    levelsFor(() => 30),
    GENERATOR_NAMES.map((generator) => ({ generator, level: 24 })),
  );
});

test('a kind that the model cannot do is left out, unless that is all of them', () => {
  const kinds = (strata) => [...new Set(strata.map(({ generator }) => generator))];
  assert.deepEqual(kinds(levelsFor(({ generator, level }) => (generator === 'sum' ? 5 - level : -30))), ['sum']);
  assert.deepEqual(
    levelsFor(() => -30),
    GENERATOR_NAMES.map((generator) => ({ generator, level: 1 })),
  );
});

test('the first round stays off the long items at the top of the dial', () => {
  assert.ok(nextPilotRound(['sum'], [], 6).every(({ level }) => level <= 12));
});

test('items are dealt evenly among kinds, however many levels each has', () => {
  const strata = [
    { generator: 'a', level: 1 },
    { generator: 'a', level: 2 },
    { generator: 'b', level: 5 },
  ];
  const items = allocate(strata, 40);
  assert.deepEqual(
    strata.map((stratum) => items.filter((item) => item === stratum).length),
    [10, 10, 20],
  );
});
