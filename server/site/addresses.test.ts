import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIGURES } from '../../rig/boards/figures.js';
import { ADDRESSES } from '../../rig/publication/archive/addresses.js';
import { addScore, madeUpMeasure, madeUpRun } from '../testing/made-up-run.js';
import { addressesOf, wordsOf } from '../testing/markup.js';
import { newStore, publicFiles, publish, serveSite } from '../testing/site.js';
import { ROUTES } from './routes.js';

const boardsOn = async (site) => JSON.parse(await site.text('/api/leaderboards')).leaderboards.map(({ id }) => id);
const withLive = (score) => ({ ...score, measures: { ...score.measures, live: madeUpMeasure(false) } });

test('every route is among the published addresses, and every such address still has a route', () => {
  assert.deepEqual([...new Set(ROUTES.map(({ path }) => path))].sort(), ADDRESSES.toSorted());
});

test('boards, comparisons and pages that a rescore does away with keep their addresses', async (t) => {
  const store = newStore();
  const made = [];
  // Five boards fill two pages. The rescore then merges two of them, and parts two runs that were compared.
  for (const sketch of [{}, {}, { measures: ['code', 'live'] }, { tasks: ['x'] }, { tasks: ['y'] }, { tasks: ['z'] }]) {
    made.push(await madeUpRun(store, { models: { a: 'P' }, ...sketch }));
    await publish(store, made.at(-1).run);
  }
  const site = await serveSite(t, store, { public: true });
  const [before, boardsBefore] = [await publicFiles(store, site), await boardsOn(site)];
  for (const { run, draws } of made.slice(0, 2)) {
    await addScore(store, draws[0], withLive(draws[0].score));
    await publish(store, run, { reason: 'Rescored.' });
  }
  const after = new Set((await publicFiles(store, site)).map(({ path }) => path));
  assert.deepEqual(
    before.map(({ path }) => path).filter((path) => !after.has(path)),
    [],
  );
  assert.match(await site.text('/leaderboard/page/2'), /grown shorter/);

  const boards = await boardsOn(site);
  const old = boardsBefore.find((id) => !boards.includes(id));
  const { supersededBy, standings } = JSON.parse(await site.text(`/api/leaderboards/${old}.json`));
  assert.deepEqual([boards.includes(supersededBy[0].id), standings[0].passed], [true, 1]);
  const page = await site.text(`/leaderboard/${old}`);
  assert.match(wordsOf(page), /was superseded/);
  assert.ok(addressesOf(page).includes(`/leaderboard/${supersededBy[0].id}`));
  assert.equal((await site.get('/leaderboard/0123456789abcdef')).status, 404);
});

test("the public site keeps to the log's arithmetic, and the private one uses the newest", async (t) => {
  const store = newStore();
  await publish(store, (await madeUpRun(store, { models: { a: 'P' } })).run);
  const first = await FIGURES.load('figures/1');
  t.after(FIGURES.add('figures/99', () => ({ ...first, boardsOf: () => [] })));
  assert.equal((await boardsOn(await serveSite(t, store, { public: true }))).length, 1);
  assert.equal((await boardsOn(await serveSite(t, store))).length, 0);
});

test('other versions make another board, and a draw left on the old ones shows no verdict', async (t) => {
  const store = newStore();
  await madeUpRun(store, { models: { a: 'PP' } });
  const [moved, left] = (await madeUpRun(store, { models: { b: 'PP' } })).draws;
  await addScore(store, moved, {
    ...moved.score,
    versions: { extract: 'extract/2' },
    environment: { chromium: '156.0.1' },
  });
  const site = await serveSite(t, store);
  assert.equal((await boardsOn(site)).length, 2);
  assert.match(wordsOf(await site.text(`/draws/${moved.id}`)), /extract\/2, made-up\/1 Chromium 156\.0\.1/);
  const words = wordsOf(await site.text(`/draws/${left.id}`));
  assert.match(words, /No verdict .*counts as unscored/);
  assert.doesNotMatch(words, /meets the rule|20 of 20/);
  assert.equal(JSON.parse(await site.text(`/api/draws/${left.id}`)).passed, null);
});
