import assert from 'node:assert/strict';
import { test } from 'node:test';
import { auditRun, problemsOf, signing, slotsOf } from '../../audit/testing/owner.js';
import { publishRun } from '../../publication/publish.js';
import { retireRun } from '../../publication/retire.js';
import { summariseRun } from '../../report/summary.js';
import { memoryBackend } from '../../store/memory.js';
import { listRatings } from '../../store/ratings.js';
import { listRunIds } from '../../store/runs.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { tempFolder } from '../../testing/folders.js';
import { answerWith } from '../../testing/sample-run.js';
import { importAnswers } from './import-answers.js';

const SUITE = 'name: toys\ntasks:\n  - { id: flower, prompt: A flower. }\n  - { id: game, prompt: A game. }\n';
const good = (mark) => answerWith('groundwater', 'good', mark);
const ANSWERS = [
  {
    model: 'a',
    task: 'flower',
    answer: good(0),
    date: new Date('2025-04-28'),
    outputTokens: 900,
    cost: 0.5,
    rating: 8,
  },
  { model: 'a', task: 'flower', answer: good(0) },
  { model: 'a', task: 'game', answer: 'No.', seconds: 2 },
  { model: 'b', task: 'game', answer: good(1).slice(0, 400), rating: 0 },
];

async function opened() {
  const store = new Store(memoryBackend());
  const suite = await loadSuite(tempFolder({ 'suite.yaml': SUITE }), store);
  return { store, add: (answers) => importAnswers(store, suite, answers, { browser: false }) };
}

test('uneven answers of many models and tasks make one run, with their facts, that passes its audit', async () => {
  const { store, add } = await opened();
  const { run } = await add(ANSWERS.values());
  const { results, models, complete } = await summariseRun(store, run);
  assert.deepEqual(
    results.map(({ model, task, planned, passed, invalid }) => `${model} ${task} ${planned} ${passed} ${invalid}`),
    ['a flower 2 2 0', 'a game 1 0 0', 'b flower 0 0 0', 'b game 1 0 1'],
  );
  assert.deepEqual([complete, models[0].cost, models[0].tokens.output, models[1].cost], [true, 0.5, 900, null]);
  assert.equal((await slotsOf(store, run))[0].draw.startedAt, '2025-04-28T00:00:00.000Z');
  assert.deepEqual(
    (await listRatings(store, run)).map(({ score }) => score),
    [8],
  );
  await publishRun(store, run, signing);
  assert.deepEqual(problemsOf(await auditRun(store, run)), []);
});

test('importing again adds only what is new, unless the earlier run was retired', async () => {
  const { store, add } = await opened();
  const first = await add(ANSWERS);
  assert.deepEqual(await add(ANSWERS), { run: null, imported: 0, alreadyThere: 4, heldIn: await listRunIds(store) });
  const grown = await add([...ANSWERS.with(2, { ...ANSWERS[2], rating: 1 }), ANSWERS[1]]);
  assert.deepEqual([grown.imported, (await listRatings(store, first.run)).length], [1, 2]);
  await retireRun(store, first.run, { reason: 'The wrong folder.' });
  assert.equal((await add(ANSWERS)).imported, 3);
});

test('one bad answer stores no run', async () => {
  const { store, add } = await opened();
  for (const [bad, message] of [
    [{ task: 'flowr' }, /Answer 5: .*no task "flowr"/],
    [{ rating: 11 }, /Answer 5: A rating is/],
    [{ cost: -1 }, /Answer 5: Its cost/],
    [{ answer: undefined, file: 'absent.md' }, /no file absent.md/],
  ]) {
    await assert.rejects(add([...ANSWERS, { ...ANSWERS[0], ...bad }]), { message });
  }
  assert.deepEqual(await listRunIds(store), []);
});

test('the command imports a manifest by paths relative to it, and refuses it as an answer', async () => {
  const files = {
    'suite.yaml': SUITE,
    'in/a.md': good(0),
    'in/list.csv': 'file,model,task\na.md,a,game\na.md,b,flower',
  };
  const cwd = tempFolder(files);
  const run = (...args) => keepbenchHere(['import', ...args, '--suite', '.', '--no-browser', '--json'], { cwd });
  assert.equal(JSON.parse((await run('--manifest', 'in/list.csv')).stdout).draws.length, 2);
  const refused = await run('in/a.md', 'in/list.csv', '--model', 'a', '--task', 'game');
  assert.equal(refused.status, 2);
  assert.match(refused.stderr + refused.stdout, /in\/list.csv is a table/);
});

test('files that are imported again as their folder grows count once', async () => {
  const cwd = tempFolder({ 'suite.yaml': SUITE, 'a.md': 'No.', 'b.md': 'Never.' });
  const json = async (...args) => JSON.parse((await keepbenchHere([...args, '--json'], { cwd })).stdout);
  const add = (...files) => json('import', ...files, ...'--suite . --task game --model m --no-browser'.split(' '));
  const first = await add('a.md');
  await add('a.md', 'b.md');
  assert.equal((await add('a.md')).run, first.run);
  assert.equal((await json('board')).boards[0].standings[0].judged, 2);
});
