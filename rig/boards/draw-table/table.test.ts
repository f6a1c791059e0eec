import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { addScore, madeUpRun } from '../../../server/testing/made-up-run.js';
import { newStore, publish, serveSite } from '../../../server/testing/site.js';
import { copyOfFolder, exported } from '../../audit/testing/exported.js';
import { firstAudit, problemsOf, sampleOfEach } from '../../audit/testing/owner.js';
import { retireRun } from '../../publication/retire.js';
import { rateDraw } from '../../run/rate.js';
import { openStore } from '../../store/open.js';
import { listRatings } from '../../store/ratings.js';
import { readSlots } from '../../store/slots.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { tempFolder } from '../../testing/folders.js';
import { FIGURES } from '../figures.js';
import { asCsv, asJsonLines } from './forms.js';
import { readDrawTable } from './stored.js';
import { drawTableOf } from './table.js';

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}
const rowsOf = async (store, filter) => all((await readDrawTable(store, filter)).rows);
const pick = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

test('a row holds what is known of a draw, and what is missing is null and never 0', async () => {
  const store = newStore();
  const [older, newer] = [
    await madeUpRun(store, { models: { a: 'PFCE-' } }),
    await madeUpRun(store, { models: { b: 'P' } }),
  ];
  await rateDraw(store, older.draws[1].id, { score: 0, note: 'Blank.' });
  await retireRun(store, newer.run, { reason: 'Junk.' });
  const names = [
    'model',
    'retired',
    'outcome',
    'passed',
    'code_points',
    'code/gravity',
    'live_points',
    'cost',
    'rating',
    'note',
  ];
  assert.deepEqual(pick(await rowsOf(store), ...names), [
    ['openai/a', false, 'passed', true, 20, 1, null, null, null, null],
    ['openai/a', false, 'failed', false, 4, 0.2, null, null, 0, 'Blank.'],
    ['openai/a', false, 'cut-off', null, null, null, null, null, null, null],
    ['openai/a', false, 'error', null, null, null, null, null, null, null],
    ['openai/b', true, 'passed', true, 20, 1, null, null, null, null],
  ]);
});

test('filters narrow together, a search reads reasoning too, and a misspelt name is refused', async () => {
  const store = newStore();
  const plain = await madeUpRun(store, { models: { alpha: 'PF', beta: 'PP' }, tasks: ['balls', 'waves'] });
  await madeUpRun(store, { models: { alpha: 'P' }, text: 'Runge-Kutta (4th)\n  order' });
  const count = async (filter) => (await rowsOf(store, filter)).length;
  assert.equal(await count({ model: 'alpha' }), 5);
  assert.equal(await count({ model: ['openai/alpha', 'beta'], task: 'waves', outcome: 'passed' }), 3);
  assert.equal(await count({ run: plain.run.slice(0, 8), outcome: ['failed', 'error'] }), 2);
  assert.equal(await count({ grep: 'thinking. runge-kutta (4th) order' }), 1);
  assert.equal(await count({ grep: 'Runge.Kutta' }), 0);
  await assert.rejects(count({ model: 'alpah' }), { code: 'not_found', fix: /alpha/ });
  await assert.rejects(count({ grep: ' ' }), { code: 'usage' });
});

test('a draw that arrives while the table is written has no row, since the header may lack its checks', async () => {
  const store = newStore();
  const made = await madeUpRun(store, { models: { a: 'P-' } });
  const table = await readDrawTable(store);
  await made.addDraw(1, 'P');
  assert.equal((await all(table.rows)).length, 1);
});

test('in a long table every column has a value among the first rows, and no row is lost or repeated', async () => {
  const store = newStore();
  const { run, plan, draws } = await madeUpRun(store, { models: { a: 'PPPP' } });
  await rateDraw(store, draws[3].id, { score: 7 });
  const runs = [
    { run, plan, retired: false, slots: () => readSlots(store, run), ratings: () => listRatings(store, run) },
  ];
  const source = { store, figures: await FIGURES.load(FIGURES.newest), withdrawn: new Set(), runs };
  const order = async (rowsSampled) => pick(await all((await drawTableOf(source, rowsSampled)).rows), 'repeat').flat();
  assert.deepEqual(await order(4), [1, 2, 3, 4]);
  assert.deepEqual(await order(3), [1, 4, 2, 3]);
});

test('hostile text stays text in a spreadsheet and a terminal, and numbers keep their type', async () => {
  const folder = tempFolder();
  const store = await openStore(folder);
  const model = '=cmd|\x1b[2J\u009b\u202e\ud800';
  const { draws } = await madeUpRun(store, { models: { [model]: 'P' } });
  const measure = { ...draws[0].score.measures.code, index: 0, value: -2, summary: '' };
  await addScore(store, draws[0], { ...draws[0].score, measures: { code: measure } });
  await rateDraw(store, draws[0].id, { score: 7, note: '@SUM(A1);+1\n"two", lines' });
  const table = await readDrawTable(store);
  const [csv, jsonl] = [await all(asCsv(table)), await all(asJsonLines(table))];
  assert.ok(csv[1].includes(`,7.0,1,0,"'@SUM(A1);'+1 ""two"", lines",`) && csv[1].includes(",'=cmd|"));
  assert.ok(csv[1].includes(',0.0,-2.0,'));
  assert.equal(JSON.parse(jsonl[0]).label, model.replace('\ud800', '\ufffd'));

  const [text, json] = await Promise.all(
    [[], ['--json']].map((form) => keepbenchHere(['draws', '--store', folder, ...form])),
  );
  assert.deepEqual(JSON.parse(json.stdout), { columns: table.columns, draws: [JSON.parse(jsonl[0])] });
  assert.match(text.stdout, /passed +index 0\.0 +7 /);
  for (const output of [...csv, ...jsonl, text.stdout, json.stdout]) assert.doesNotMatch(output, /[^\P{Cc}\n]|\u202e/u);
});

test('a site gives the table of what it shows, and the audit recomputes the exported one', async (t) => {
  const { store, run } = await sampleOfEach();
  await publish(store, run);
  const published = (await all(asCsv(await readDrawTable(store)))).join('');
  const hidden = await madeUpRun(store, { models: { a: 'P' } });
  const site = await serveSite(t, store);
  assert.ok((await site.text('/draws.csv')).includes(hidden.run));
  assert.equal(await site.text('/public/draws.csv'), published);

  const folder = await exported(store);
  assert.equal(readFileSync(join(folder, 'site/draws.csv'), 'utf8'), published);
  const lines = published.split(/(?<=\n)/);
  for (const [forged, problem] of [
    [lines.slice(0, -1).join(''), /Line 5 does not follow/],
    [published + lines[1], /It goes on at line 6/],
    [null, /This file is missing/],
  ]) {
    const copy = copyOfFolder(folder);
    if (forged) writeFileSync(join(copy, 'site/draws.csv'), forged);
    else rmSync(join(copy, 'site/draws.csv'));
    assert.match(problemsOf(await firstAudit(copy)).join(), new RegExp(`^pages failed draws.csv: ${problem.source}`));
  }
});
