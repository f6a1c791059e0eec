import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { readDrawTable } from '../../../rig/boards/draw-table/stored.js';
import { suitePortions } from '../../../rig/boards/held-draws.js';
import { readRun, readRuns, rebuildIndex } from '../../../rig/boards/indexed/stored-runs.js';
import { dropIndex, indexOf } from '../../../rig/indexing/store-index.js';
import { HEADS_PREFIX } from '../../../rig/publication/log/heads.js';
import { readPublication } from '../../../rig/publication/read-publication.js';
import { publicBlobs } from '../../../rig/publication/walk.js';
import { summariseRun } from '../../../rig/report/summary.js';
import { addRating } from '../../../rig/run/rate.js';
import { seededRandom } from '../../../rig/stats/random.js';
import { memoryBackend } from '../../../rig/store/memory.js';
import { openStore } from '../../../rig/store/open.js';
import { runKeys } from '../../../rig/store/runs.js';
import { readSlots } from '../../../rig/store/slots.js';
import { BLOB_PREFIX, Store } from '../../../rig/store/store.js';
import { keepbench } from '../../../rig/testing/command.js';
import { tempFolder } from '../../../rig/testing/folders.js';
import { siteFiles } from '../../site/site-files.js';
import { addScore, madeUpMeasure, madeUpRun } from '../../testing/made-up-run.js';
import { wordsOf } from '../../testing/markup.js';
import { correct, publish, retire, serveSite } from '../../testing/site.js';
import { placesFitting } from '../facets.js';
import { openHoldings } from '../open.js';
import { readBoards } from '../read-boards.js';
import { tagsOf } from '../tags.js';

/** A store in memory that has an index file, as a bucket has. Each `open` is as a new process would have it. */
function bucket(location = `s3://sample/${randomUUID()}`) {
  const objects = memoryBackend();
  const asked = [];
  const noting = (name) => (key) => {
    asked.push(`${name} ${key}`);
    return objects[name](key);
  };
  const backend = { ...objects, location, get: noting('get'), has: noting('has'), list: noting('list') };
  return { open: () => new Store(backend), store: new Store(backend), asked, location };
}

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

const RATING = { rater: 'sample', score: 7, blind: true };
const rate = (store, draw) => addRating(store, draw.id, RATING, '2025-02-01T00:00:00.000Z');
const rescore = (store, draw, passed) =>
  addScore(store, draw, { ...draw.score, measures: { code: madeUpMeasure(passed) } });
const passedOn = async (store, options) => (await readBoards(store, options))[0].standings[0].passed;

test('once indexed, lists, reports, boards, top-ups and the table of draws read no record', async () => {
  const { open, store, asked } = bucket();
  const runs = [];
  for (const fates of ['PFC'.repeat(25), 'PP', 'F']) runs.push(await madeUpRun(store, { models: { a: fates } }));
  await rate(store, runs[0].draws[70]);
  for (const { run } of runs) await publish(store, run);
  await retire(store, runs[2].run);
  const readAll = async (opened) => [
    (await readRuns(opened)).runs.map(({ run }) => run),
    await all((await readRun(opened, runs[0].run)).draws.slots()),
    await readBoards(opened),
    await readBoards(opened, { published: true }),
    await suitePortions(opened, { name: 'made-up', tasks: runs[0].plan.tasks }),
    await all((await readDrawTable(opened)).rows),
  ];
  const first = await readAll(open());
  asked.length = 0;
  const again = await readAll(open());
  assert.deepEqual(
    asked.filter((request) => !request.startsWith('list')),
    [],
  );
  assert.deepEqual(again, first);
  assert.deepEqual(again[0].at(-1).report, await summariseRun(store, runs[0].run));
  assert.deepEqual(again[1], await all(readSlots(store, runs[0].run)));

  await rebuildIndex(open());
  assert.ok(asked.includes(`get ${BLOB_PREFIX}${runs[0].draws[0].id}`));
});

test('what is written with no thought of the index shows at once, and only its run is read again', async () => {
  const { open, store, asked } = bucket();
  const other = await madeUpRun(store, { models: { a: 'F' } });
  const { run, draws, addDraw } = await madeUpRun(store, { models: { a: 'PF-' } });
  assert.equal(await passedOn(open()), 1);
  const added = await addDraw(2, 'P');
  assert.equal(await passedOn(open()), 2);
  await rescore(store, draws[1], true);
  asked.length = 0;
  assert.equal(await passedOn(open()), 3);
  assert.ok(!asked.some((request) => request.includes(other.draws[0].id)));

  // As many pointers as before, as in another copy of the run put in this one's place.
  const pointers = await store.names(runKeys.slots(run));
  await store.backend.remove(runKeys.slots(run) + pointers.find((name) => name.includes(`${added.id}.`)));
  await rescore(store, added, false);
  assert.equal(await passedOn(open()), 2);
  await rate(store, added);
  assert.equal((await readRun(open(), run)).run.ratings.length, 1);
  await retire(store, run);
  assert.equal(await passedOn(open()), 0);
});

test('what was read as a run grew is not taken for the run as it was', async () => {
  const { open, store, location } = bucket();
  const { run, addDraw } = await madeUpRun(store, { models: { a: 'P-' } });
  let added;
  const get = async (key) => {
    added ??= await addDraw(1, 'C');
    return store.backend.get(key);
  };
  assert.equal((await readRun(new Store({ ...store.backend, location, get }), run)).run.report.models[0].invalid, 1);
  await store.backend.remove(runKeys.draw(run, 1, added.id));
  assert.equal((await readRun(open(), run)).run.report.models[0].invalid, 0);
});

test('another store at the same place shows only its own runs, log and blobs', async (t) => {
  const first = bucket();
  const second = bucket(first.location);
  const made = [];
  for (const [{ store }, fates] of [
    [first, 'PPP'],
    [second, 'PF'],
  ]) {
    made.push(await madeUpRun(store, { models: { a: fates } }));
    await publish(store, made.at(-1).run);
    for (const published of [false, true]) assert.equal(await passedOn(store, { published }), fates === 'PF' ? 1 : 3);
  }
  const site = await serveSite(t, second.open(), { public: true });
  assert.equal((await site.get(`/draws/${made[0].draws[0].id}`)).status, 404);
});

test('pages stay the same when the index is damaged or dropped under a running server', async (t) => {
  const { open, store } = bucket();
  const { run, draws } = await madeUpRun(store, { models: { a: 'CFP' } });
  await publish(store, run);
  const paths = ['/gallery?sort=tokens', `/draws/${draws[2].id}`, `/api/runs/${run}/draws.json`];
  const options = { siteUrl: 'https://bench.example.org', artifactUrl: 'https://artifacts.example.org' };
  const pagesOf = (site) => Promise.all(paths.map((path) => site.text(path)));
  const due = await pagesOf(await serveSite(t, open(), { ...options, public: true }));
  const { path } = indexOf(store).database;
  const flip = () => writeFileSync(path, readFileSync(path, 'latin1').replaceAll('truncated', 'trunkated'), 'latin1');
  for (const harm of [flip, () => writeFileSync(path, 'other bytes'.repeat(999)), () => dropIndex(store)]) {
    const site = await serveSite(t, open(), { ...options, public: true });
    harm();
    assert.deepEqual(await pagesOf(site), due);
  }
});

test('a large store starts from the index without a listing, and says so until it has been checked', async (t) => {
  const { open, store } = bucket();
  const { run, addDraw } = await madeUpRun(store, { models: { a: `${'C'.repeat(310)}-` } });
  await readRuns(open());
  await addDraw(310, 'P');
  let listings = 0;
  async function* list(prefix) {
    if (prefix === 'runs/' && ++listings === 1) await new Promise(() => {});
    yield* store.backend.list(prefix);
  }
  const site = await serveSite(t, new Store({ ...store.backend, list }));
  assert.match(wordsOf(await site.text(`/runs/${run}`)), /still being checked.*1 not drawn/);
  assert.equal((await site.get('/api/runs.json')).headers.get('keepbench-checked-at'), 'not yet');

  // A lost part cannot be made again as it was, since the run has grown. So the request waits for a listing of its own.
  dropIndex(store);
  assert.equal(JSON.parse(await site.text(`/api/runs/${run}/draws/page/3.json`)).total, 311);
  assert.match(wordsOf(await site.text(`/runs/${run}`)), /^(?!.*still being checked).*1 of 1 passed/);

  t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const { lag } = await openHoldings(open(), 'private').checked();
  assert.equal(lag(), null);
  t.mock.timers.tick(60_000);
  assert.ok(lag().checkedAt < new Date());
});

test('a private page of 20 small runs takes five listings', async (t) => {
  const { store, asked } = bucket();
  for (let run = 0; run < 20; run++) await madeUpRun(store, { models: { a: 'PF' } });
  const site = await serveSite(t, store);
  asked.length = 0;
  await site.text('/runs');
  assert.ok(asked.length <= 5, asked.join('\n'));
});

test('the public gets just the blobs that the log reaches, whatever was indexed in private or before', async () => {
  const { open, store } = bucket();
  const files = { thumbnail: await store.putBlob('png') };
  const { run, draws, addDraw } = await madeUpRun(store, { models: { a: 'PEFP-' }, files });
  await addDraw(1, 'P');
  await rescore(store, draws[0], false);
  await rate(store, draws[0]);
  await publish(store, run, { unfinished: true });
  await madeUpRun(store, { models: { hidden: 'P' }, text: 'secret' });
  for (const mode of ['private', 'public']) await openHoldings(open(), mode).current();
  await rescore(store, draws[2], true);
  await correct(store, run, { reason: 'A better score.' });
  await openHoldings(open(), 'public').current();
  await correct(store, run, { reason: 'It named a person.', withdraw: [draws[3].id] });
  const late = await addDraw(4, 'P');
  await readRuns(open());

  const holdings = await openHoldings(open(), 'public').current();
  const given = new Set();
  for (const hash of await store.names(BLOB_PREFIX)) {
    if (await holdings.store.hasBlob(hash).catch(() => false)) given.add(hash);
  }
  assert.deepEqual(given, await publicBlobs(store, await readPublication(store)));
  assert.equal(await holdings.draws.inSlotOf(late.id), null);
  await assert.rejects(holdings.store.getBlob(draws[3].record.answer), { code: 'withdrawn' });
});

test('a withdrawal whose head is lost is not undone by an index from before it', async () => {
  const { open, store } = bucket();
  const { run, draws } = await madeUpRun(store, { models: { a: 'P' } });
  await publish(store, run);
  await openHoldings(open(), 'public').current();
  await correct(store, run, { reason: 'It named a person.', withdraw: [draws[0].id] });
  await store.backend.remove(HEADS_PREFIX + (await store.names(HEADS_PREFIX)).at(-1));
  await assert.rejects(openHoldings(open(), 'public').current(), { code: 'corrupt' });
});

test('an index that was forged with good checksums moves neither what is signed nor what an audit expects', async () => {
  const { open, store } = bucket();
  const { run } = await madeUpRun(store, { models: { a: 'PFF' } });
  const forge = (name) => {
    const { stamp, value } = indexOf(store).read(name);
    value.entry.totals.portions[0].passed = value.entry.totals.report.models[0].passed = 3;
    indexOf(store).write(name, stamp, value);
  };
  await readRuns(store);
  forge(`stored ${run}`);
  assert.equal(await passedOn(open()), 3);
  await publish(open(), run);
  assert.equal(await passedOn(open(), { published: true }), 1);
  forge(`published ${run}`);
  assert.equal(await passedOn(open(), { published: true }), 3);
  const config = { tool: '0.2.0', mode: 'static', title: 'T', siteUrl: 'http://a', artifactUrl: 'http://b' };
  const files = await all(siteFiles(open(), await readPublication(store), config));
  assert.equal(JSON.parse(files.find(({ path }) => path === '/api/runs.json').content).runs[0].counts.passed, 1);
});

test('any page of any list is what sifting and sorting every draw gives', async () => {
  const { open, store } = bucket();
  const rated = [];
  for (const models of [{ z: 'PFCE-'.repeat(5), a: 'FPP'.repeat(6) }, { a: 'PCF' }]) {
    const { draws } = await madeUpRun(store, { models, tasks: Object.keys(models).length > 1 ? ['y', 'x'] : ['x'] });
    for (const draw of [draws[0], draws.at(-1)].filter(({ score }) => score))
      rated.push((await rate(store, draw)) && draw.id);
  }
  await readRuns(open());
  const holdings = await openHoldings(open(), 'private').current();
  const listed = [];
  for (const { id, plan } of holdings.runs) {
    const draws = await all(holdings.draws.summaries(id));
    for (const task of plan.tasks) {
      for (const model of plan.models) listed.push(...draws.filter((d) => d.task === task.id && d.model === model.id));
    }
  }
  const places = new Map();
  for (const [place, draw] of listed.entries()) {
    for (const tag of tagsOf(holdings, { ...draw, rated: rated.includes(draw.id) })) {
      places.set(tag, [...(places.get(tag) ?? []), place]);
    }
  }
  assert.deepEqual([...(await holdings.draws.placesByTag())], [...places]);
  assert.equal(places.get('rated=yes').length, rated.length);

  const random = seededRandom('lists');
  for (let turn = 0; turn < 150; turn++) {
    const filter = Object.fromEntries([1, 2].slice(turn % 3).map(() => random.pick([...places.keys()]).split('=')));
    const fitting = placesFitting(filter, places).map((place) => listed[place]);
    const ranks = {
      '': ({ task }) => fitting.findIndex((draw) => draw.task === task),
      model: ({ model }) => model.charCodeAt(0),
      slot: ({ entry }) => entry.slot,
      '-tokens': ({ outputTokens }) => -outputTokens,
      code: ({ measures }) => measures.code?.points ?? 99,
      '-code': ({ measures }) => -(measures.code?.points ?? -99),
    };
    const sort = random.pick(Object.keys(ranks));
    const from = Math.floor(random.next() * fitting.length);
    const due = fitting.toSorted((a, b) => ranks[sort](a) - ranks[sort](b)).slice(from, from + 24);
    const page = await holdings.draws.page({ ...filter, sort }, from, 24);
    const ids = (draws) => draws.map(({ id }) => id);
    assert.deepEqual(
      [await holdings.draws.count(filter), ids(page)],
      [fitting.length, ids(due)],
      JSON.stringify(filter),
    );
  }
});

test('a run that has lost a draw’s record is named by ls, board and the site, indexed or not, and the rest work', async (t) => {
  const folder = tempFolder();
  const store = await openStore(folder);
  const [sound, damaged] = [
    await madeUpRun(store, { models: { a: 'PF' } }),
    await madeUpRun(store, { models: { a: 'PP' } }),
  ];
  const [short, lost] = [damaged.run.slice(0, 12), damaged.draws[0].id];
  const site = await serveSite(t, store);
  assert.equal(await passedOn(store), 3);
  const bytes = await store.getBlob(lost);
  await store.removeBlob(lost);

  const ls = await keepbench(['ls', '--store', folder]);
  assert.match(ls.stdout, new RegExp(`${sound.run.slice(0, 12)}.*1 of 2 passed\n${short}.*damaged`));
  assert.match(ls.stderr, new RegExp(`Run ${short} is left out: Blob ${lost} is missing.*keepbench repair`));
  const board = await keepbench(['board', '--json', '--store', folder]);
  const { boards, unreadable } = JSON.parse(board.stdout);
  assert.deepEqual([ls.status, board.status, boards[0].standings[0].passed, unreadable[0].run], [0, 0, 1, damaged.run]);
  await assert.rejects(readBoards(store), { code: 'missing_blob' });
  const { tasks } = sound.plan;
  await assert.rejects(suitePortions(store, { name: 'made-up', tasks }), { code: 'missing_blob' });
  assert.deepEqual(await suitePortions(store, { name: 'another', tasks }), []);
  assert.match(wordsOf(await site.text('/')), new RegExp(`1 run could not be read.*${short}.*1 of 2 passed`));
  const { status, damaged: parts } = JSON.parse(await site.text(`/api/draws/${lost}.json`));
  assert.deepEqual([status, parts], ['damaged', [{ name: 'Draw record', hash: lost }]]);

  await store.putBlob(bytes);
  assert.match(wordsOf(await site.text('/')), /3 of 4 passed/);
  await store.backend.put(BLOB_PREFIX + lost, Buffer.from('rot'));
  await assert.rejects(readRun(await openStore(folder), damaged.run), { code: 'corrupt' });
  assert.equal(JSON.parse(await site.text(`/api/draws/${lost}.json`)).status, 'damaged');
});
