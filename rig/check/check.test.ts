import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { slotsOf } from '../audit/testing/owner.js';
import { canonicalJson } from '../records/canonical.js';
import { memoryBackend } from '../store/memory.js';
import { listFindings, listRuns } from '../store/runs.js';
import { Store } from '../store/store.js';
import { recordBaseline, resumeBaseline } from './baseline.js';
import { checkEndpoint, resumeCheck } from './check.js';
import { recomputeFinding } from './recompute.js';
import { isOpenChoice, withSampleHost } from './testing/sample-host.js';
import { findingText } from './text.js';

const store = new Store(memoryBackend());
const options = { env: {}, concurrency: 16 };
const BUSY = { status: 503, body: '{"error":{"message":"busy"}}', headers: { 'retry-after': '0' } };
let baseline;

function checkOf(habits, size = {}) {
  return withSampleHost(habits, async (model, host) => {
    const { check } = await checkEndpoint(store, { model, baseline, items: 60, choices: 3, ...size }, options);
    return { ...check, text: await findingText(store, check.run), requests: host.requests };
  });
}

before(async () => {
  baseline = await withSampleHost({}, (model) =>
    recordBaseline(
      store,
      { model: { ...model, settings: { temperature: 0.5 } }, pilotItems: 108, items: 200, choices: 4 },
      options,
    ),
  );
});

test('a genuine endpoint is consistent and confirmed, and is asked fresh items as the baseline was', async () => {
  const check = await checkOf({ hidesReasoning: true });
  assert.deepEqual([check.verdict, check.identity.verdict, check.indicative], ['consistent', 'confirmed', false]);
  assert.match(check.text, /not measurably worse[\s\S]*against a fall[\s\S]*60 of 60 answers hid[\s\S]*experimental/);
  assert.equal(check.requests.length, 60 + 3 * 24);

  const { options: design, tasks } = await store.getRecord(check.run, 'plan');
  const earlier = await store.getRecord(baseline.run, 'plan');
  assert.notEqual(design.seed, earlier.options.seed);
  assert.ok(tasks.some(({ prompt }) => earlier.tasks.every((task) => task.prompt !== prompt)));
  for (const { body } of check.requests) {
    assert.deepEqual([body.max_tokens ?? body.max_completion_tokens, body.temperature], [6000, 0.5]);
    assert.ok(!JSON.stringify(body).includes(design.seed));
  }
});

test('a less accurate endpoint is degraded, with the usual causes', async () => {
  const check = await checkOf({ accuracy: 0.35 });
  assert.deepEqual([check.verdict, check.reasons, check.items.hiddenReasoning], ['degraded', ['accuracy'], 0]);
  assert.match(check.text, /usual causes.*cannot tell which/);
});

test('a longer-thinking endpoint is degraded', async () => {
  const check = await checkOf({ length: 1.25 });
  assert.deepEqual([check.verdict, check.reasons], ['degraded', ['length']]);
});

test('shorter reasoning is a note and no verdict', async () => {
  const check = await checkOf({ length: 0.6 });
  assert.equal(check.verdict, 'consistent');
  assert.match(check.text, /reasoning is shorter/);
});

test('with no token count the length test is skipped', async () => {
  const check = await checkOf({ length: null });
  assert.deepEqual([check.verdict, check.length], ['consistent', { state: 'skipped', noCountFrom: 'endpoint' }]);
});

test('another model under the same name is a mismatch, and its verdict is indicative only', async () => {
  const check = await checkOf({ taste: 'another' });
  assert.deepEqual([check.identity.verdict, check.indicative], ['mismatch', true]);
  assert.match(check.text, /consistent \(indicative only\)/);
});

test('a cut-off is wrong, and is not asked again', async () => {
  const check = await checkOf(
    { instead: () => ({ answer: '', finish: 'length', outputTokens: 6000 }) },
    { items: 20, choices: 0 },
  );
  assert.deepEqual(
    [check.verdict, check.items.cutOff, check.accuracy.right, check.requests.length],
    ['degraded', 20, 0, 20],
  );
});

test('a failed request is tried three times and is not wrong; over 5% leaves no verdict until a resume', async () => {
  const refused = new Map();
  let failing = true;
  const instead = ({ prompt }) => {
    if (!failing || !(refused.has(prompt) || (refused.size < 4 && /\d{4}-/.test(prompt)))) return undefined;
    refused.set(prompt, (refused.get(prompt) ?? 0) + 1);
    return BUSY;
  };
  await withSampleHost({ instead, accuracy: 1 }, async (model, host) => {
    const { check } = await checkEndpoint(store, { model, baseline, items: 60, choices: 0 }, options);
    assert.deepEqual([...refused.values()], [3, 3, 3, 3]);
    assert.deepEqual([check.verdict, check.accuracy.answered, check.accuracy.right], ['inconclusive', 56, 56]);

    [failing, host.requests.length] = [false, 0];
    assert.equal((await resumeCheck(store, check.run, options)).check.verdict, 'consistent');
    assert.equal(host.requests.length, 4);
    assert.equal((await listFindings(store, check.run)).length, 2);
  });
});

test("a limit other than the baseline's is refused before anything is sent", async () => {
  await withSampleHost({}, async (model, host) => {
    const request = { model: { ...model, settings: { maxTokens: 9000 } }, baseline };
    await assert.rejects(checkEndpoint(store, request, options), { code: 'usage' });
    assert.equal(host.requests.length, 0);
  });
});

test('an interrupted baseline goes on from any of its runs, and pays for no answer twice', async () => {
  const own = new Store(memoryBackend());
  const stop = new AbortController();
  await withSampleHost({ instead: ({ index }) => void (index === 12 && stop.abort()) }, async (model, host) => {
    const request = { model, pilotItems: 36, items: 72, choices: 0 };
    await assert.rejects(recordBaseline(own, request, { env: {}, concurrency: 1, stop: stop.signal }), /interrupted/);
    const first = (await listRuns(own)).find(({ plan }) => plan.options.pilot.length === 0);

    const finished = await resumeBaseline(own, first.run, options);
    assert.equal((await resumeBaseline(own, first.run, options)).finding, finished.finding);
    assert.equal(host.requests.length, 36 + 72);
  });
});

test('identity can be tested alone', async () => {
  const check = await checkOf({}, { items: 0 });
  assert.deepEqual([check.verdict, check.identity.verdict], ['not_tested', 'confirmed']);
  assert.ok(check.requests.every(({ prompt }) => isOpenChoice(prompt)));
});

test('a finding follows from its run, and from no other entries or answer keys', async () => {
  const entries = (await slotsOf(store, baseline.run)).map(({ entry }) => entry);
  const recomputed = async (given, record = baseline.record) =>
    canonicalJson(await recomputeFinding(store, record, given));
  assert.equal(await recomputed(entries), canonicalJson(baseline.record.content));
  assert.notEqual(await recomputed(entries.slice(1)), canonicalJson(baseline.record.content));
  await assert.rejects(recomputed([entries[0], ...entries]), /slot is repeated/);
  assert.equal(await recomputed(entries, { ...baseline.record, name: 'check' }), 'null');

  const plan = structuredClone(await store.getRecord(baseline.run, 'plan'));
  plan.tasks.find(({ rubric }) => rubric.key).rubric.key.right = '0';
  await assert.rejects(
    recomputed(entries, { ...baseline.record, plan: await store.putRecord(plan) }),
    /not the ones that the seed/,
  );
});
