import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { verifyStore } from '../publication/verify/verify.js';
import { KeepbenchError } from '../records/errors.js';
import { MAX_SLOTS } from '../records/plan.js';
import { summariseRun } from '../report/summary.js';
import { memoryBackend } from '../store/memory.js';
import { listRunIds } from '../store/runs.js';
import { readSlot } from '../store/slots.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { refusal, testEndpoint } from '../testing/endpoint.js';
import { tempFolder } from '../testing/folders.js';
import { answerWith } from '../testing/sample-run.js';
import { worstCase } from './budget.js';
import { ERRORS_IN_A_ROW } from './health.js';
import { draftPlan } from './plan.js';
import { rescoreRun } from './rescore.js';
import { planRun, resumeRun, startRun } from './run.js';
import { parseShard } from './shard.js';

process.env.KEEPBENCH_SPOOL = tempFolder();

const OPTIONS = { browser: false, env: {}, retries: 0, concurrency: 1 };
const good = ({ index }) => ({ answer: answerWith('groundwater', 'good', index) });
const slowly =
  (reply, ms = 20) =>
  (request) =>
    sleep(ms).then(() => reply(request));

async function bench(t, reply, { draws = 4, models = [{ model: 'openai/a' }], backend = memoryBackend() } = {}) {
  const endpoint = await testEndpoint(t, reply);
  const store = new Store(backend);
  const suite = await loadSuite('simulations', store, ['groundwater']);
  const request = { suite, draws, models: models.map((model) => ({ baseUrl: endpoint.baseUrl, ...model })) };
  return {
    endpoint,
    store,
    request,
    start: (options) => startRun(store, request, { ...OPTIONS, ...options }),
    resume: (run, options) => resumeRun(store, run, { ...OPTIONS, ...options }),
    totals: async (run) => (await summariseRun(store, run)).models,
  };
}

test('every repeat is a new request, with the models interleaved', async (t) => {
  const { start, endpoint } = await bench(t, good, {
    draws: 2,
    models: [{ model: 'openai/a' }, { model: 'openai/b/c' }],
  });
  assert.equal((await start()).finished, true);
  assert.deepEqual(
    endpoint.requests.map(({ model }) => model),
    ['a', 'b/c', 'a', 'b/c'],
  );
});

test('resume draws errors again, and never a finished, bad or cut-off draw', async (t) => {
  const script = [
    good,
    () => refusal(500, 'down'),
    () => ({ answer: 'No.' }),
    () => ({ answer: '<html>', finish: 'length' }),
    good,
  ];
  const { start, resume, endpoint, totals } = await bench(t, (request) => script[request.index](request));
  const { run, finished } = await start();
  assert.equal(finished, false);
  assert.equal((await resume(run)).finished, true);
  await resume(run);
  const [{ passed, judged, invalid, errors, redraws }] = await totals(run);
  assert.deepEqual([passed, judged, invalid, errors, redraws, endpoint.requests.length], [2, 3, 1, 0, 1, 5]);
});

test('a retry waits as long as it is told to, and every attempt is kept', async (t) => {
  const reply = (request) => (request.index === 0 ? refusal(429, 'slow down', { 'retry-after': '1' }) : good(request));
  const { start, store } = await bench(t, reply, { draws: 1 });
  const { draw } = await readSlot(store, (await start({ retries: 1 })).run, 0);
  assert.deepEqual([draw.status, ...draw.attempts.map(({ httpStatus }) => httpStatus)], ['valid', 429, 200]);
  assert.ok(Date.parse(draw.attempts[1].startedAt) - Date.parse(draw.attempts[0].startedAt) >= 1000);
  assert.match(String(await store.getBlob(draw.attempts[0].wire)), /slow down/);
});

test('each endpoint keeps to its own concurrency', async (t) => {
  const other = await testEndpoint(t, slowly(good, 150));
  const models = [
    { model: 'openai/a', concurrency: 2 },
    { model: 'openai/b', baseUrl: other.baseUrl, concurrency: 1 },
  ];
  const { start, endpoint } = await bench(t, slowly(good, 150), { models });
  await start({ concurrency: undefined });
  assert.deepEqual([endpoint.peak, other.peak], [2, 1]);
});

test('a bad key stops that model at once, and the others go on', async (t) => {
  const reply = (request) => (request.model === 'a' ? refusal(401, 'Incorrect API key') : good(request));
  const { start, totals, endpoint } = await bench(t, reply, { models: [{ model: 'openai/a' }, { model: 'openai/b' }] });
  const { run, halts } = await start({ retries: 3 });
  assert.deepEqual(
    (await totals(run)).map(({ errors, pending, passed }) => [errors, pending, passed]),
    [
      [1, 3, 0],
      [0, 0, 4],
    ],
  );
  assert.equal(endpoint.requests.length, 5);
  assert.match(halts[0].message, /openai\/a.*Incorrect API key/);
});

test('an endpoint that only fails is left alone after a row of errors', async (t) => {
  const { start, endpoint } = await bench(t, () => refusal(500, 'down'), { draws: 100 });
  assert.equal((await start()).halts.length, 1);
  assert.equal(endpoint.requests.length, ERRORS_IN_A_ROW);
});

test('a budget is never passed, holds across resume, and can be raised', async (t) => {
  const models = [{ model: 'openai/a', price: { input: 0, output: 1000 }, settings: { maxTokens: 1000 } }];
  const { start, resume, totals, endpoint } = await bench(
    t,
    slowly((request) => ({ ...good(request), outputTokens: 900 })),
    { draws: 8, models },
  );
  const { run, halts } = await start({ budget: 3.5, concurrency: 8 });
  await resume(run);
  assert.deepEqual([halts[0].code, endpoint.requests.length, (await totals(run))[0].cost], ['over_budget', 3, 2.7]);
  assert.equal((await resume(run, { budget: 8 })).finished, true);
});

test('an answer with no token count is charged at its worst', async (t) => {
  const models = [{ model: 'openai/a', price: { input: 0, output: 1000 }, settings: { maxTokens: 1000 } }];
  const { start, endpoint } = await bench(t, (request) => ({ ...good(request), outputTokens: null }), { models });
  await start({ budget: 2.5 });
  assert.equal(endpoint.requests.length, 2);
});

test('a budget with no price is refused before anything is planned', async (t) => {
  const { start, store } = await bench(t, good);
  await assert.rejects(start({ budget: 1 }), { message: /needs a price/ });
  assert.deepEqual(await listRunIds(store), []);
});

test('shards cover a plan once, whether they count from 0 or from 1', async (t) => {
  for (const shards of [
    ['1/3', '2/3', '3/3'],
    ['0/3', '1/3', '2/3'],
  ]) {
    const { store, request, resume, endpoint } = await bench(t, good, {
      models: [{ model: 'openai/a' }, { model: 'openai/b' }],
    });
    const run = await planRun(store, request, OPTIONS);
    assert.equal(endpoint.requests.length, 0);
    const outcomes = await Promise.all(shards.map((shard) => resume(run, { shard: parseShard(shard) })));
    assert.ok(outcomes.every(({ finished }) => finished));
    assert.deepEqual([endpoint.requests.length, (await summariseRun(store, run)).complete], [8, true]);
  }
  for (const wrong of ['4/3', '1/0', 'x', '1/2/3']) assert.throws(() => parseShard(wrong), { code: 'usage' });
});

test('a stop keeps the answers in flight and asks for no more', async (t) => {
  const stop = new AbortController();
  const reply = (request) => {
    stop.abort();
    return slowly(good)(request);
  };
  const { start, resume, totals, endpoint } = await bench(t, reply);
  const { run, finished } = await start({ stop: stop.signal });
  assert.deepEqual([finished, (await totals(run))[0].valid, endpoint.requests.length], [false, 1, 1]);
  await resume(run);
  assert.deepEqual([(await totals(run))[0].passed, endpoint.requests.length], [4, 4]);
});

test('when the store goes away, answers are spooled, asking stops, and resume uploads them', async (t) => {
  const disk = memoryBackend();
  let away = false;
  const put = (key, bytes) =>
    away ? Promise.reject(new KeepbenchError('store_failed', 'Gone.', 'Wait.')) : disk.put(key, bytes);
  const reply = (request) => {
    if (request.index === 3) away = true;
    return slowly(good)(request);
  };
  const { start, resume, store, totals, endpoint } = await bench(t, reply, { draws: 12, backend: { ...disk, put } });
  await assert.rejects(start({ concurrency: 2 }), { code: 'store_failed', fix: /keepbench resume/ });
  assert.ok(endpoint.requests.length <= 5);
  away = false;
  assert.deepEqual((await verifyStore(store)).damage, []);
  const [run] = await listRunIds(store);
  await resume(run);
  assert.deepEqual([(await totals(run))[0].passed, endpoint.requests.length], [12, 12]);
  assert.deepEqual((await verifyStore(store)).damage, []);
});

test('a rescore keeps the old score, calls no model, and its rubric holds on resume', async (t) => {
  const { start, resume, store, request, endpoint } = await bench(
    t,
    (each) => (each.index === 1 ? refusal(500, '') : good(each)),
    { draws: 2 },
  );
  const { run } = await start();
  const before = (await readSlot(store, run, 0)).entry.score;
  assert.deepEqual(await rescoreRun(store, run, OPTIONS), { scored: 1, changed: 0 });
  const [task] = request.suite.tasks;
  await rescoreRun(store, run, { ...OPTIONS, tasks: [{ ...task, title: 'Changed' }] });
  const after = await readSlot(store, run, 0);
  assert.deepEqual([after.entry.earlierScores, endpoint.requests.length], [[before], 2]);
  await resume(run);
  assert.equal((await readSlot(store, run, 1)).score.rubric, after.score.rubric);
  const reworded = { ...task, prompt: await store.putBlob('Something else.') };
  await assert.rejects(rescoreRun(store, run, { ...OPTIONS, tasks: [reworded] }), { message: /prompt .* has changed/ });
});

test('a plan is refused past its limit, with a model twice, or with a key written into it', async (t) => {
  const { request } = await bench(t, good);
  const key = 'sk-planted-0123456789abcdef';
  const draft = (changes) => () => draftPlan({ ...request, ...changes }, { OPENAI_API_KEY: key });
  assert.equal((await draft({ draws: MAX_SLOTS })()).plan.draws, MAX_SLOTS);
  await assert.rejects(draft({ draws: MAX_SLOTS + 1 }), { code: 'over_limit' });
  await assert.rejects(draft({ models: [{ model: 'openai/a' }, { model: 'openai/a' }] }), /named twice/);
  await assert.rejects(
    draft({ models: [{ model: 'openai/a', headers: { Authorization: 'Bearer abc' } }] }),
    /credential/,
  );
  await assert.rejects(draft({ models: [{ model: 'openai/a', settings: { body: { key } } }] }), /value of a key/);
});

test('of two resumes at once on one machine, one is refused and nothing is paid for twice', async (t) => {
  let refusals;
  const { store, request, resume, endpoint } = await bench(t, async (each) => {
    if (each.index === 0) refusals = await Promise.allSettled([resume(run), resume(run, { shard: parseShard('1/2') })]);
    return good(each);
  });
  const run = await planRun(store, request, OPTIONS);
  await resume(run);
  for (const { reason } of refusals) assert.match(reason.message, /Another process/);
  assert.equal(endpoint.requests.length, 4);
});

test('a limit set in the extra body is the one that the worst case uses', () => {
  assert.equal(worstCase({ settings: { maxTokens: 100, body: { max_tokens: 50_000 } } }, 0).output, 50_000);
});

test('resume reads each finished draw and its score once', async (t) => {
  const [inner, reads] = [memoryBackend(), []];
  const get = (key) => {
    reads.push(key);
    return inner.get(key);
  };
  const { start, resume, store } = await bench(t, good, { draws: 1, backend: { ...inner, get } });
  const { run } = await start();
  const { entry } = await readSlot(store, run, 0);
  reads.length = 0;
  await resume(run);
  const timesRead = (id) => reads.filter((key) => key.endsWith(id)).length;
  assert.deepEqual([timesRead(entry.draw), timesRead(entry.score)], [1, 1]);
});
