import assert from 'node:assert/strict';
import { test } from 'node:test';
import { signEntries } from '../audit/testing/forger.js';
import { auditRun, problemsOf, signing, slotsOf } from '../audit/testing/owner.js';
import { compareRuns } from '../compare/compare-runs.js';
import { EXTRACTORS } from '../kinds/simulation/families.js';
import { READERS } from '../providers/readers.js';
import { publishRescore, publishRun } from '../publication/publish.js';
import { summariseRun } from '../report/summary.js';
import { rescoreRun } from '../run/rescore.js';
import { planRun, resumeRun } from '../run/run.js';
import { parseShard } from '../run/shard.js';
import { memoryBackend } from '../store/memory.js';
import { openStore } from '../store/open.js';
import { recount } from '../store/recovery/counts.js';
import { runKeys } from '../store/runs.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { keepbenchHere } from '../testing/command-here.js';
import { testEndpoint } from '../testing/endpoint.js';
import { tempFolder } from '../testing/folders.js';
import { answerWith, sampleRun } from '../testing/sample-run.js';
import { addCode99 } from './testing/made-up-scorer.js';

process.env.KEEPBENCH_SPOOL = tempFolder();

const OPTIONS = { browser: false, env: {}, retries: 0, concurrency: 1 };
const newStore = () => new Store(memoryBackend());
const scorersIn = async (store, run) => (await slotsOf(store, run)).map(({ score }) => score.measures.code.scorer);
const codeMean = async (store, run) => (await summariseRun(store, run)).results[0].measures.code;

async function planned(t, store) {
  const { baseUrl } = await testEndpoint(t, ({ index }) => ({ answer: answerWith('groundwater', 'good', index) }));
  const suite = await loadSuite('simulations', store, ['groundwater']);
  return planRun(store, { suite, draws: 4, models: [{ model: 'openai/sample', baseUrl }] }, OPTIONS);
}

/** A run of four draws whose rescore to `code/99` got as far as the first. */
async function halfRescored(t) {
  const store = newStore();
  const run = await sampleRun(store, { draws: 4 });
  t.after(addCode99());
  await rescoreRun(store, run, OPTIONS);
  for (const { entry } of (await slotsOf(store, run)).slice(1)) {
    await store.backend.remove(runKeys.score(run, entry.slot, entry.draw, entry.score));
  }
  await recount(store, run);
  return { store, run };
}

test('a run keeps the versions that it began with, on resume and across shards', async (t) => {
  const store = newStore();
  const [begun, onlyPlanned] = [await planned(t, store), await planned(t, store)];
  await resumeRun(store, begun, { ...OPTIONS, shard: parseShard('1/2') });
  t.after(addCode99());
  await resumeRun(store, begun, { ...OPTIONS, shard: parseShard('2/2') });
  await resumeRun(store, onlyPlanned, OPTIONS);
  for (const run of [begun, onlyPlanned]) assert.deepEqual(await scorersIn(store, run), Array(4).fill('code/2'));
  assert.deepEqual(await scorersIn(store, await sampleRun(store)), ['code/99', 'code/99']);
});

test('rescore moves a whole run to the newest or the chosen version, and later draws follow it', async (t) => {
  const store = newStore();
  const run = await planned(t, store);
  await resumeRun(store, run, { ...OPTIONS, shard: parseShard('1/2') });
  t.after(addCode99());
  assert.deepEqual(await rescoreRun(store, run, OPTIONS), { scored: 2, changed: 2 });
  await resumeRun(store, run, OPTIONS);
  assert.deepEqual(await scorersIn(store, run), Array(4).fill('code/99'));
  assert.equal((await codeMean(store, run)).mean, 40);
  await rescoreRun(store, run, { ...OPTIONS, scorers: ['code/1'] });
  assert.equal((await codeMean(store, run)).mean, 20);
  await assert.rejects(rescoreRun(store, run, { scorers: ['code/1', 'code/99'] }), /not by both/);
});

test('exact control points bind the scorer version that they name, and no other', async (t) => {
  t.after(addCode99());
  const store = newStore();
  const run = await sampleRun(store);
  const [task] = (await store.getRecord(run, 'plan')).tasks;
  const expecting = (points) => [{ ...task, rubric: { ...task.rubric, controls: { 'bad-syntax-ok': points } } }];
  const rescore = (points, scorer) =>
    rescoreRun(store, run, { ...OPTIONS, tasks: expecting(points), scorers: [scorer] });
  await rescore({ code: 4, 'code/99': 8 }, 'code/99');
  await rescore({ code: 4, 'code/99': 7 }, 'code/1');
  await assert.rejects(rescore({ code: 4, 'code/99': 7 }, 'code/99'), { code: 'control_failed' });
  await assert.rejects(rescore({ code: 8 }, 'code/1'), { code: 'control_failed' });
});

test('a mixture is never averaged or published, and resume ends it', async (t) => {
  const { store, run } = await halfRescored(t);
  const { results, warnings, complete, versions } = await summariseRun(store, run);
  const { judged, unscored, measures } = results[0];
  assert.deepEqual([judged, unscored, measures.code.mean, complete, versions.code], [1, 3, 40, false, 'code/99']);
  assert.match(warnings.find(({ code }) => code === 'mixed_versions').message, /code\/2 and code\/99/);
  await assert.rejects(publishRun(store, run, signing), /different versions: code\/2 and code\/99/);
  await resumeRun(store, run, OPTIONS);
  assert.deepEqual(await scorersIn(store, run), Array(4).fill('code/99'));
});

test('an audit names a mixture that was signed all the same', async (t) => {
  const { store, run } = await halfRescored(t);
  await signEntries(
    store,
    run,
    (await slotsOf(store, run)).map(({ entry }) => entry),
  );
  assert.deepEqual(problemsOf(await auditRun(store, run)), [
    `scores failed ${run}: Its scores mix code/2 and code/99, which may not be averaged.`,
  ]);
});

test('each version is audited by its own code, and one that is lacked says to upgrade', async () => {
  const store = newStore();
  const run = await sampleRun(store);
  await publishRun(store, run, signing);
  const remove = addCode99();
  try {
    assert.equal((await auditRun(store, run)).verdict, 'passed');
    await rescoreRun(store, run, OPTIONS);
    await publishRescore(store, run, signing);
    assert.equal((await auditRun(store, run)).verdict, 'passed');
  } finally {
    remove();
  }
  const audit = await auditRun(store, run);
  assert.equal(audit.verdict, 'inconclusive');
  for (const problem of problemsOf(audit)) assert.match(problem, /code\/99, which this keepbench lacks. Upgrade/);
  await assert.rejects(resumeRun(store, run, OPTIONS), { code: 'newer_format', message: /code\/99/ });
});

test('newer extraction and reading leave an older run and its audit alone', async (t) => {
  const store = newStore();
  const old = await planned(t, store);
  const [extract, reader] = [await EXTRACTORS.load(EXTRACTORS.newest), await READERS.load(READERS.newest)];
  t.after(EXTRACTORS.add('extract/99', () => (answer) => ({ ...extract(answer), rule: 'made_up' })));
  t.after(
    READERS.add('reading/99', () => ({ ...reader, read: (...all) => ({ ...reader.read(...all), stop: 'made_up' }) })),
  );
  await resumeRun(store, old, OPTIONS);
  const young = await sampleRun(store);
  const seen = async (run) => (await slotsOf(store, run)).map(({ draw, score }) => `${draw.stop} ${score.rule}`)[0];
  assert.doesNotMatch(await seen(old), /made_up/);
  assert.equal(await seen(young), 'made_up made_up');
  for (const run of [old, young]) {
    await publishRun(store, run, signing);
    assert.deepEqual(problemsOf(await auditRun(store, run)), []);
  }
  await assert.rejects(compareRuns(store, old, young), /extract\/2 and extract\/99/);
});

test('the command takes --scorer, and lists the versions when it has no such one', async () => {
  const folder = tempFolder();
  const run = await sampleRun(await openStore(folder));
  const rescore = (scorer) => keepbenchHere(['rescore', run, '--store', folder, '--no-browser', '--scorer', scorer]);
  assert.match((await rescore('code/2')).stderr, /0 came out differently/);
  const refused = await rescore('code/7');
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /no scorer "code\/7".*extract\/1, extract\/2, view\/1, view\/2, code\/1/s);
});
