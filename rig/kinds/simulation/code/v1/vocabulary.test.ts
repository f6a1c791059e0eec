import assert from 'node:assert/strict';
import { test } from 'node:test';
import { termMatcher, wordsOf } from './vocabulary.js';

test('a name is split into the same words in every convention', () => {
  for (const name of ['waterTable12', 'WATER_TABLE_12', 'WATERTable12', 'water table 12', '$WaterTable_12']) {
    assert.deepEqual(wordsOf(name), ['water', 'table', '12'], name);
  }
});

test('a capital F is a force only where no English word begins so', () => {
  assert.deepEqual(['Fdrag', 'Friction', 'Flow'].map(wordsOf), [['f', 'drag'], ['friction'], ['flow']]);
});

test('a term is found in the singular and in the plural, whichever of them names it', () => {
  for (const forms of [
    ['spring', 'springs'],
    ['body', 'bodies'],
    ['mass', 'masses'],
    ['flux', 'fluxes'],
    ['chessboard', 'chessboards'],
  ]) {
    for (const name of forms) {
      const termsIn = termMatcher([{ name, aliases: [], exclude: [] }]);
      assert.deepEqual(
        forms.filter((form) => termsIn(form).length === 1),
        forms,
        name,
      );
    }
  }
});
