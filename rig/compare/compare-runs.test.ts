import assert from 'node:assert/strict';
import { test } from 'node:test';
import { itemTask } from '../kinds/competence/tasks.js';
import { summariseRun } from '../report/summary.js';
import { rescoreRun } from '../run/rescore.js';
import { memoryBackend } from '../store/memory.js';
import { runKeys } from '../store/runs.js';
import { readSlots } from '../store/slots.js';
import { Store } from '../store/store.js';
import { compareRuns } from './compare-runs.js';
import { nameBaseline } from './names.js';
import { resolveSide } from './resolve.js';
import { CUT_OFF, fail, pass, SERVER_ERROR, scriptedRun, scriptedSuite } from './testing/scripted-runs.js';

const store = new Store(memoryBackend());
const TASKS = [
  { id: 'login', tags: ['auth'] },
  { id: 'layout', tags: ['ui'] },
];
const suite = await scriptedSuite(store, TASKS);
const baseline = await scriptedRun(store, suite, { draws: 20 });
const runOf = async (tasks, fields) => scriptedRun(store, await scriptedSuite(store, tasks, fields));
const changesIn = ({ changes }) =>
  changes.found.filter(({ what }) => what !== 'address').map(({ source, what }) => `${source}: ${what}`);

/** Adds a later score to each draw, as another scorer would. */
async function withScores(run, change) {
  for await (const { entry, score } of readSlots(store, run)) {
    const id = await store.putRecord({
      ...score,
      scoredAt: '2999-01-01T00:00:00.000Z',
      measures: change(score.measures),
    });
    await store.point(runKeys.score(run, entry.slot, entry.draw, id));
  }
  return run;
}

test('a run is not worse than itself, and is told that this proves nothing', async () => {
  const comparison = await compareRuns(store, baseline, baseline);
  assert.equal(comparison.verdict, 'not_worse');
  assert.match(comparison.warnings[0], /very same draws/);
  assert.deepEqual(comparison.changes.found, []);
});

test('a loss in one area is named, with the model and the settings that changed', async () => {
  const candidate = await scriptedRun(store, suite, {
    models: [{ model: 'openai/sample-2', settings: { temperature: 1 } }],
    script: ({ task }) => (task === 'login' ? fail() : pass()),
  });
  const comparison = await compareRuns(store, baseline, candidate);
  assert.equal(comparison.verdict, 'worse');
  assert.match(comparison.reasons.join('\n'), /In auth, the pass rate went from 100% to 0%/);
  assert.deepEqual(changesIn(comparison), [
    'model: requested model',
    'model: reported version',
    'you: setting temperature',
  ]);
  assert.ok(comparison.changes.found.some(({ source, what }) => source === 'serving' && what === 'address'));
  assert.doesNotMatch(JSON.stringify(comparison), /127\.0\.0\.1/);
});

for (const [name, lost] of Object.entries({ 'cut-offs': CUT_OFF, errors: SERVER_ERROR })) {
  test(`${name} leave the pass rate as the report has it, and block "not worse" with the reason`, async () => {
    const script = ({ repeat }) => (repeat % 3 === 2 ? lost : pass());
    const candidate = await scriptedRun(store, suite, { draws: 36, script });
    const comparison = await compareRuns(store, baseline, candidate);
    const [total] = (await summariseRun(store, candidate)).models;
    assert.deepEqual([comparison.verdict, comparison.overall.verdict], ['inconclusive', 'not_worse']);
    assert.deepEqual([comparison.candidate.judged, comparison.overall.effect.candidate], [total.judged, 1]);
    assert.match(comparison.reasons.join('\n'), /counted as failures: over all tasks.* from 100% to 66\.7%/);
  });
}

test('a drop that only shows with the cut-offs of the baseline left out says so', async () => {
  const half = (lost) => scriptedRun(store, suite, { draws: 10, script: ({ repeat }) => (repeat % 2 ? lost : pass()) });
  const comparison = await compareRuns(store, await half(CUT_OFF), await half(fail()));
  assert.equal(comparison.verdict, 'worse');
  assert.match(comparison.reasons.at(-1), /may flatter it/);
});

test('a check that broke is not a failure, and not a pass', async () => {
  const broken = () => ({ code: { state: 'check_failed', why: 'crashed' } });
  const comparison = await compareRuns(store, baseline, await withScores(await runOf(TASKS), broken));
  assert.deepEqual([comparison.verdict, comparison.overall.effect], ['inconclusive', null]);
  assert.match(comparison.warnings.join('\n'), /keepbench rescore/);
});

test('a changed prompt is refused, left out or paired, as asked', async () => {
  const candidate = await runOf([{ ...TASKS[0], wording: 'Be brief.' }, TASKS[1]]);
  await assert.rejects(compareRuns(store, baseline, candidate), {
    code: 'bad_input',
    message: /prompt differs in login/,
  });
  const shared = await compareRuns(store, baseline, candidate, { sharedTasks: true });
  assert.deepEqual(
    shared.tasks.map(({ task }) => task),
    ['layout'],
  );
  const paired = await compareRuns(store, baseline, candidate, { allowUnlike: true });
  assert.equal(paired.tasks.length, 2);
  assert.match(paired.warnings[0], /unlike/);
  assert.deepEqual(changesIn(paired), ['you: prompts']);
});

test('missing tasks, other tasks and another rule for cut-offs are refused', async () => {
  const refused = async (run, message, options) =>
    assert.rejects(compareRuns(store, baseline, await run, options), { message });
  await refused(runOf([TASKS[0]]), /only the baseline has layout/);
  await refused(runOf([{ id: 'other' }]), /share no task/, { allowUnlike: true });
  await refused(runOf(TASKS, { cutoffs: 'wrong' }), /only one counts cut-offs as wrong/);
});

test('new tags do not make a task another task, and both runs are tested by them', async () => {
  const comparison = await compareRuns(store, baseline, await runOf([{ id: 'login', tags: ['new'] }, TASKS[1]]));
  assert.deepEqual(
    comparison.areas.map(({ area }) => area),
    ['auth', 'new', 'ui'],
  );
});

test('a changed rubric is refused until the old run is rescored with it', async () => {
  const old = await runOf(TASKS);
  const revised = await scriptedSuite(store, [
    { ...TASKS[0], terms: [{ name: 'gravity', aliases: ['pull'] }] },
    TASKS[1],
  ]);
  const candidate = await scriptedRun(store, revised);
  await assert.rejects(compareRuns(store, old, candidate), { message: /rubric or its files differ in login/ });
  await rescoreRun(store, old, { tasks: revised.tasks, browser: false });
  assert.equal((await compareRuns(store, old, candidate)).tasks.length, 2);
});

test('another version of the scorer is refused', async () => {
  const candidate = await withScores(await runOf(TASKS), ({ code }) => ({ code: { ...code, scorer: 'code/99' } }));
  await assert.rejects(compareRuns(store, baseline, candidate), { message: /scorer's version differs/ });
});

test('bases are never mixed, even with unlike tasks allowed', async () => {
  const failLive = ({ code }) => ({ code, live: { ...code, passed: false, scorer: 'live/1' } });
  const candidate = await withScores(await runOf(TASKS), failLive);
  await assert.rejects(compareRuns(store, baseline, candidate, { allowUnlike: true }), { fix: /--basis code/ });
  await assert.rejects(compareRuns(store, baseline, candidate, { basis: ['live'] }), { message: /compared on live/ });
  const onCode = await compareRuns(store, baseline, candidate, { basis: ['code'] });
  assert.deepEqual([onCode.basis, onCode.overall.effect.candidate], [['code'], 1]);
});

test('longer answers, and a script that the prompt does not use, are side signals and no more', async () => {
  const script = ({ task }) => pass(`<think>думаю</think>${'So. '.repeat(50)}${task === 'login' ? '重力' : 'θ'}`);
  const { verdict, signals } = await compareRuns(
    store,
    baseline,
    await scriptedRun(store, suite, { draws: 20, script }),
  );
  assert.equal(verdict, 'not_worse');
  assert.deepEqual(
    signals.measured.filter(({ shifted }) => shifted).map(({ id }) => id),
    ['answer_length', 'unexpected_script'],
  );
  assert.deepEqual(
    signals.scripts.map(({ script, answers }) => [script, answers]),
    [['Han', 20]],
  );
});

test('a run of several models needs one named, unless the other side settles it', async () => {
  const models = [{ model: 'openai/sample' }, { model: 'openai/sample:8b' }];
  const both = await scriptedRun(store, suite, {
    models,
    script: ({ model }) => (model === 'sample' ? pass() : fail()),
  });
  await assert.rejects(compareRuns(store, both, both), { message: /several models/ });
  await assert.rejects(compareRuns(store, `${both}:sample`, both), { message: /several models/ });
  await assert.rejects(compareRuns(store, baseline, `${both}:other`), { code: 'not_found' });
  assert.equal((await compareRuns(store, baseline, both)).candidate.passed, 10);
  assert.equal((await compareRuns(store, `${both}:sample`, `${both}:openai/sample:8b`)).verdict, 'worse');
});

test('a name follows its latest naming, and the earlier ones stay in the store', async () => {
  const other = await runOf(TASKS);
  for (let turn = 0; turn < 12; turn++)
    await nameBaseline(store, 'main', await resolveSide(store, turn < 11 ? baseline : other));
  assert.equal((await resolveSide(store, 'main')).run, other);
  assert.equal((await store.names('names/main/')).length, 12);
  for (const name of ['beef', '../up', 'a/b', '']) {
    await assert.rejects(nameBaseline(store, name, await resolveSide(store, other)), { code: 'usage' });
  }
});

test('generated items are compared by generator and level, though no two are the same', async () => {
  const itemRun = async (seed, right) => {
    const items = Array.from({ length: 8 }, (_, index) => itemTask('multiplication', 2, `${seed}${index}`));
    const tasks = [];
    for (const [index, { prompt, ...frozen }] of items.entries()) {
      const id = `${seed}${index}`;
      tasks.push({
        ...suite.tasks[0],
        ...frozen,
        kind: 'competence',
        id,
        tags: [],
        prompt: await store.putBlob(prompt),
      });
    }
    let asked = 0;
    const script = () => ({ answer: `Answer: ${items[asked++].rubric.key[right ? 'right' : 'nearMiss']}` });
    return scriptedRun(store, { ...suite, kind: 'competence', tasks }, { draws: 1, script });
  };
  const before = await itemRun('a', true);
  const comparison = await compareRuns(store, before, await itemRun('b', false));
  assert.deepEqual([comparison.verdict, comparison.tasks.map(({ task }) => task)], ['worse', ['multiplication/2']]);
  await assert.rejects(compareRuns(store, baseline, before, { allowUnlike: true }), { message: /competence tasks/ });
});

test('an area that holds every task does not repeat the overall reason', async () => {
  const one = await scriptedSuite(store, [{ id: 'login', tags: ['auth', 'ui'] }]);
  const [before, after] = [await scriptedRun(store, one), await scriptedRun(store, one, { script: () => fail() })];
  const { reasons } = await compareRuns(store, before, after);
  assert.deepEqual(
    reasons.map((reason) => reason.split(',')[0]),
    ['Over all tasks'],
  );
});
