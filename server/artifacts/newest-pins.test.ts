import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LINKS_FILE, LINKS_FILE_2 } from '../../rig/kinds/simulation/view/pins.js';
import { sha256 } from '../../rig/records/hash.js';
import { openHoldings } from '../holdings/open.js';
import { addScore, madeUpRun } from '../testing/made-up-run.js';
import { newStore } from '../testing/site.js';

test('readers get the first pins of the newest view, within a run and across runs', async () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((text) => sha256(text));
  const wanted = { [LINKS_FILE_2]: b };
  const oldestFirst = [{}, { [LINKS_FILE]: a }, wanted, { [LINKS_FILE_2]: c }, { [LINKS_FILE]: d }, {}];
  const [within, across] = [newStore(), newStore()];
  const { draws } = await madeUpRun(within, { models: { a: 'PPPPPP' }, artifact: () => 'page' });
  for (const [at, files] of oldestFirst.entries()) {
    await addScore(within, draws[at], { ...draws[at].score, files });
    await madeUpRun(across, { models: { a: 'P' }, artifact: () => 'page', files });
  }
  for (const store of [within, across]) {
    const { exhibits } = await openHoldings(store, 'private').current();
    assert.deepEqual(await exhibits.artifact(sha256('page')), wanted);
  }
});
