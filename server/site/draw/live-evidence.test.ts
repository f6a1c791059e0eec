import assert from 'node:assert/strict';
import { test } from 'node:test';
import { madeUpMeasure } from '../../testing/made-up-run.js';
import { wordsOf } from '../../testing/markup.js';
import { newStore, serveSite } from '../../testing/site.js';
import { wholeDraw } from './testing/whole-draw.js';

async function wordsFor(t, details) {
  const store = newStore();
  const { id } = await wholeDraw(store, { measures: { live: { ...madeUpMeasure(true), details } } });
  return wordsOf(await (await serveSite(t, store)).text(`/draws/${id}`));
}

test("a draw's page says what the knock-out found, or that it was not run", async (t) => {
  assert.match(await wordsFor(t, { seed: '1' }), /Knock-out\s*Not run.*--knockout/);
  const found = await wordsFor(t, { knockout: [{ term: 'drag', result: 'no effect seen' }] });
  assert.match(found, /With drag set to zero\s*no effect seen/);
  for (const words of [found, await wordsFor(t, { knockout: [] })]) assert.doesNotMatch(words, /Not run/);
});
