import assert from 'node:assert/strict';
import { userInfo } from 'node:os';
import { test } from 'node:test';
import { madeUpRun } from '../../server/testing/made-up-run.js';
import { newStore } from '../../server/testing/site.js';
import { meanRating } from '../records/rating.js';
import { openStore } from '../store/open.js';
import { listRatings, readNote } from '../store/ratings.js';
import { keepbenchHere } from '../testing/command-here.js';
import { tempFolder } from '../testing/folders.js';
import { addRating, rateDraw, scoreIn } from './rate.js';

test("a rater's newer rating counts in place of their older, even one dated ahead, and both are kept", async () => {
  const store = newStore();
  const { run, draws } = await madeUpRun(store, { models: { a: 'P' } });
  await addRating(store, draws[0].id, { score: 1, rater: 'Zoë', blind: true }, '2999-01-01');
  await rateDraw(store, draws[0].id, { score: 4, rater: 'bo' });
  const { rating, replaces } = await rateDraw(store, draws[0].id, { score: 9, rater: ' Zoe\u0308 ', blind: true });
  const all = await listRatings(store, run);
  assert.deepEqual([all.length, meanRating(all), replaces.score], [3, 6.5, 1]);
  assert.equal(rating.blind, false, 'whoever has rated a draw has been told its model');
});

test('a cut-off, an error, a superseded draw and a bad opinion are refused, and nothing is stored', async () => {
  const store = newStore();
  const { draws, addDraw } = await madeUpRun(store, { models: { a: 'PCE' } });
  const duplicate = await addDraw(0, 'P');
  const before = await store.names('');
  await assert.rejects(rateDraw(store, draws[1].id, { score: 0 }), /was cut off/);
  await assert.rejects(rateDraw(store, draws[2].id, { score: 0 }), /ended in an error/);
  await assert.rejects(rateDraw(store, duplicate.id, { score: 0 }), /does not count/);
  const bad = [{ score: 11 }, { score: -1 }, { score: Number.NaN }, { score: '5' }, { note: 'x'.repeat(4001) }];
  for (const opinion of [
    ...bad,
    ...['', '\u200b', 'a\x1b[2J', 'a\u202eb', 'x'.repeat(61)].map((rater) => ({ rater })),
  ]) {
    await assert.rejects(rateDraw(store, draws[0].id, { score: 5, ...opinion }), { code: 'bad_input' });
  }
  assert.deepEqual(await store.names(''), before);
});

test('a typed score is plainly a number on the scale', () => {
  assert.deepEqual(['0', '10', ' 7.5 ', '7,5'].map(scoreIn), [0, 10, 7.5, 7.5]);
  for (const text of ['', '11', '-1', '1e1', '0x5', '7/10', 'NaN']) assert.equal(scoreIn(text), null, text);
});

test("the command stores neither a known secret nor the system's user name", async () => {
  const folder = tempFolder();
  const store = await openStore(folder);
  const { run, draws } = await madeUpRun(store, { models: { a: 'P' } });
  const args = [
    'rate',
    draws[0].id.slice(0, 8),
    '--score',
    '0',
    '--note',
    'Key 4f9c2-planted-77ab1.',
    '--store',
    folder,
  ];
  const env = { OPENAI_API_KEY: '4f9c2-planted-77ab1', USER: userInfo().username };
  assert.match((await keepbenchHere(args, { env })).stdout, /0 of 10, as "owner"/);
  const [rating] = await listRatings(store, run);
  assert.deepEqual([rating.score, rating.blind, await readNote(store, rating)], [0, false, 'Key [REDACTED].']);
});
