import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planRun, resumeRun, startRun } from '../../run/run.js';
import { copyRun } from '../../store/copy.js';
import { memoryBackend } from '../../store/memory.js';
import { withPulse } from '../../store/pulse.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { refusal, testEndpoint } from '../../testing/endpoint.js';
import { tempFolder } from '../../testing/folders.js';
import { lackingDraws } from './top-up.js';

process.env.KEEPBENCH_SPOOL = tempFolder();
const OPTIONS = { browser: false, env: {}, retries: 0, concurrency: 1 };
const SUITE = tempFolder({ 'suite.yaml': 'name: toys\ntasks: [{ id: a, prompt: A. }, { id: b, prompt: B. }]' });
const newStore = () => new Store(memoryBackend());

async function opened(t, reply = () => ({ answer: 'No.' })) {
  const store = newStore();
  const { baseUrl, requests } = await testEndpoint(t, reply);
  const request = { suite: await loadSuite(SUITE, store), models: [{ model: 'openai/sample', baseUrl }], draws: 2 };
  return { store, request, requests, baseUrl };
}

test('an error is asked for again, and a cut-off, which was paid for, is not', async (t) => {
  const replies = [refusal(500, 'A sample failure.'), { answer: '<html>', finish: 'length' }];
  const { store, request, requests } = await opened(t, ({ index }) => replies[index] ?? { answer: 'No.' });
  await startRun(store, request, OPTIONS);
  const lacking = await lackingDraws(store, request, OPTIONS);
  assert.deepEqual([lacking.suite.tasks.map(({ id }) => id), lacking.counts], [['a'], [[1]]]);
  await startRun(store, lacking, OPTIONS);
  assert.deepEqual([await lackingDraws(store, request, OPTIONS), requests.length], [null, 5]);
});

test('an address or a setting makes an entrant, and a label, a price or a slash does not', async (t) => {
  const { store, request, baseUrl } = await opened(t);
  await startRun(store, request, OPTIONS);
  const lacks = async (change) =>
    (await lackingDraws(store, { ...request, models: [{ ...request.models[0], ...change }] }, OPTIONS)) !== null;
  assert.equal(await lacks({ label: 'Mine', price: { input: 1, output: 1 }, baseUrl: `${baseUrl}/` }), false);
  assert.equal(await lacks({ baseUrl: `${baseUrl}/other` }), true);
  assert.equal(await lacks({ settings: { reasoningEffort: 'low' } }), true);
  const twins = [request.models[0], { ...request.models[0], label: 'Twin' }];
  await assert.rejects(lackingDraws(store, { ...request, models: twins }, OPTIONS), /one entrant/);
});

test('an address is hashed otherwise in each store, and is still known where its run was copied to', async (t) => {
  const { store, request } = await opened(t);
  const other = newStore();
  const elsewhere = { ...request, suite: await loadSuite(SUITE, other) };
  const { run } = await startRun(store, request, OPTIONS);
  await planRun(other, { ...elsewhere, models: [{ model: 'openai/sample', baseUrl: 'http://127.0.0.1:1' }] }, OPTIONS);
  const third = new Store(memoryBackend(other.backend));
  const addressIn = async (where, id) => (await where.getRecord(id, 'plan')).models[0].address;
  assert.notEqual(await addressIn(third, await planRun(third, elsewhere, OPTIONS)), await addressIn(store, run));
  await copyRun(store, other, run);
  assert.equal(await lackingDraws(other, elsewhere, OPTIONS), null);
});

test('a top-up is refused while another run asks for the same draws', async (t) => {
  const { store, request } = await opened(t);
  const run = await planRun(store, request, OPTIONS);
  await assert.rejects(
    withPulse(store, run, () => lackingDraws(store, request, OPTIONS)),
    /both would pay/,
  );
  assert.deepEqual((await lackingDraws(store, request, OPTIONS)).counts, [[2, 2]]);
});

async function noticesOf(store, request, options = {}) {
  const notices = [];
  await lackingDraws(store, request, { ...OPTIONS, ...options, onEvent: ({ message }) => notices.push(message) });
  return notices.join('\n');
}

test('a run that stopped with just the lacking draws left goes on, and any other is said to be paid for again', async (t) => {
  const { store, request, requests } = await opened(t);
  const run = await planRun(store, request, OPTIONS);
  const resumed = async (change, options) =>
    (await lackingDraws(store, { ...request, ...change }, { ...OPTIONS, ...options })).resumes;
  const priced = { models: [{ ...request.models[0], price: { input: 1, output: 1 } }] };
  for (const change of [{ draws: 1 }, { draws: 3 }, priced]) assert.equal(await resumed(change), undefined);
  for (const options of [{ budget: 1 }, { batch: true }, { browser: true }]) {
    assert.equal(await resumed({}, options), undefined);
  }
  assert.match(await noticesOf(store, { ...request, draws: 3 }), /left 4 draws .* would pay for them too.*unfinished/);
  assert.equal(await resumed({}), run);
  await resumeRun(store, run, OPTIONS);
  assert.deepEqual([await lackingDraws(store, request, OPTIONS), requests.length], [null, 4]);
});

test('a top-up says when the board is not on the prompt or the rubric that the suite has', async (t) => {
  const { store, request } = await opened(t);
  const withTask = async (task) => ({
    ...request,
    suite: await loadSuite(tempFolder({ 'suite.yaml': `name: toys\ntasks: [{ id: a, ${task} }]` }), store),
  });
  await startRun(store, request, OPTIONS);
  assert.doesNotMatch(await noticesOf(store, request), /The board/);
  assert.match(await noticesOf(store, await withTask('prompt: A., scores: [code]')), /a under another rubric/);
  const tried = await withTask('prompt: Another.');
  assert.doesNotMatch(await noticesOf(store, tried), /The board/);
  const { run } = await startRun(store, tried, OPTIONS);
  assert.match(await noticesOf(store, request), new RegExp(`another prompt of a, .*${run.slice(0, 12)}`));
});

test('a top-up says when a known model starts a new row, and when a label changes nothing', async (t) => {
  const { store, request, baseUrl } = await opened(t);
  await startRun(store, request, OPTIONS);
  const said = (change) => noticesOf(store, { ...request, models: [{ ...request.models[0], ...change }] });
  assert.match(await said({ settings: { maxTokens: 50 } }), /max 50 tokens.* starts a new row.*max 32768 tokens/);
  assert.match(await said({ label: 'Mine' }), /keeps its name/);
  assert.match(await said({ baseUrl: baseUrl.replace('127.0.0.1', 'localhost') }), /^Every cell has/);
});

test('the command given again goes on with the run that it began, and leaves none unfinished', async (t) => {
  const { baseUrl, requests } = await opened(t);
  const args = ['run', SUITE, ...`--model openai/sample --base-url ${baseUrl} --draws 2 --no-browser`.split(' ')];
  const cwd = tempFolder();
  const topUp = async (...more) =>
    JSON.parse((await keepbenchHere([...args, '--top-up', '--json', ...more], { cwd })).stdout);
  const begun = await topUp('--plan-only');
  const { run, complete } = await topUp();
  assert.deepEqual([run, complete, requests.length], [begun.run, true, 4]);
});
