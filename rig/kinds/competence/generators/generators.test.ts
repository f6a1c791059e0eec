import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { canonicalJson } from '../../../records/canonical.js';
import { sha256 } from '../../../records/hash.js';
import { seededRandom } from '../../../stats/random.js';
import { CHOICE_QUESTIONS } from '../choices.js';
import { controlsOf } from '../controls.js';
import { choiceTask, ITEMS_VERSION, itemTask } from '../tasks.js';
import { lineMeetsPrompt } from '../testing/line-meets-prompt.js';
import { solve } from '../testing/solve.js';
import { TOP_LEVEL } from './generator.js';
import { GENERATOR_NAMES, GENERATORS } from './generators.js';

const anyItem = (check) =>
  fc.assert(fc.property(fc.integer({ min: 1, max: TOP_LEVEL }), fc.string(), check), { seed: 8, numRuns: 150 });

for (const name of GENERATOR_NAMES.filter((name) => name !== 'constrained-text')) {
  test(`${name}: the key agrees with solving the prompt another way`, () => {
    anyItem((level, seed) => {
      const { prompt, rubric } = itemTask(name, level, seed);
      assert.equal(rubric.key.right, solve(prompt));
      assert.ok(!rubric.key.given.includes(rubric.key.right));
    });
  });
}

test('constrained-text: the right line meets the rules as the prompt words them, and the near miss does not', () => {
  anyItem((level, seed) => {
    const { prompt, rubric } = itemTask('constrained-text', level, seed);
    assert.ok(lineMeetsPrompt(rubric.key.right, prompt));
    assert.ok(!lineMeetsPrompt(rubric.key.nearMiss, prompt));
  });
});

test('every item passes its controls at every level', () => {
  for (const name of GENERATOR_NAMES) {
    for (let level = 1; level <= TOP_LEVEL; level++) {
      for (let seed = 0; seed < (level <= 3 ? 60 : 4); seed++) {
        const { rubric } = itemTask(name, level, `${seed}`);
        assert.deepEqual(
          controlsOf(rubric).filter(({ ok }) => !ok),
          [],
          JSON.stringify(rubric),
        );
      }
    }
  }
});

test('a key whose near miss is right fails its controls', () => {
  const { rubric } = itemTask('sum', 3, 'seed');
  const results = controlsOf({ ...rubric, key: { ...rubric.key, nearMiss: rubric.key.right } });
  assert.deepEqual(
    results.map(({ ok }) => ok),
    [true, false, false],
  );
});

test('the top of each dial asks for much more than the bottom', () => {
  for (const { name, generate } of GENERATORS) {
    const [easiest, hardest] = [1, TOP_LEVEL].map((level) => generate(level, seededRandom(1)).question.length);
    assert.ok(hardest - easiest > 50, name);
  }
});

test('items change only together with their version, since published baselines rest on them', () => {
  const items = GENERATOR_NAMES.flatMap((name) =>
    Array.from({ length: TOP_LEVEL }, (_, index) => itemTask(name, index + 1, 'fixed')),
  );
  const digest = sha256(canonicalJson([items, Object.keys(CHOICE_QUESTIONS).map(choiceTask)])).slice(0, 16);
  assert.deepEqual({ [ITEMS_VERSION]: digest }, { 'items/1': 'f62ccc9f50e27d29' });
});
