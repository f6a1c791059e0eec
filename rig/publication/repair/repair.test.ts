import assert from 'node:assert/strict';
import { test } from 'node:test';
import { auditRun, problemsOf, sampleOfEach, signing, slotsOf } from '../../audit/testing/owner.js';
import { lackingDraws } from '../../boards/growth/top-up.js';
import { canonicalJson } from '../../records/canonical.js';
import { rateDraw } from '../../run/rate.js';
import { resumeRun } from '../../run/run.js';
import { copyRun } from '../../store/copy.js';
import { memoryBackend } from '../../store/memory.js';
import { unlistedRuns } from '../../store/recovery/guards.js';
import { addFinding, runKeys } from '../../store/runs.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { testEndpoint } from '../../testing/endpoint.js';
import { answerWith, sampleRun } from '../../testing/sample-run.js';
import { storeArchive } from '../archive/store.js';
import { correctRun } from '../correct.js';
import { HEADS_PREFIX, listHeads } from '../log/heads.js';
import { mirrorArchive } from '../mirror.js';
import { publishRun } from '../publish.js';
import { readPublication } from '../read-publication.js';
import { retireRun } from '../retire.js';
import { adviceOn } from '../verify/advice.js';
import { verifyStore } from '../verify/verify.js';
import { repairStore } from './repair.js';
import { asFirstRelease, cloneOf, dropEmpty, killedAt, pointersOf } from './testing/harm.js';

const { store: unpublished, run, good, bad, cutOff } = await sampleOfEach();
const whole = await cloneOf(unpublished);
await rateDraw(whole, good.entry.draw, { score: 7, note: 'A sample note.', rater: 'sample' });
await publishRun(whole, run, signing);
await correctRun(whole, run, { ...signing, reason: 'Private.', withdraw: [bad.entry.draw] });
const other = await sampleRun(whole, { draws: 1 });
await retireRun(whole, other, { reason: 'A sample.' });
const createdAt = new Date().toISOString();
await addFinding(whole, { type: 'finding', format: 1, plan: other, name: 'check', createdAt, content: {}, files: {} });

const fresh = () => new Store(memoryBackend());
const bothReleases = async (store) => [await cloneOf(store), await asFirstRelease(await cloneOf(store))];
const needsRepair = { code: 'corrupt', fix: /keepbench repair/ };
const endpointFor = (t) =>
  testEndpoint(t, ({ index }) => ({ answer: answerWith('groundwater', 'good', `new ${index}`) }));
const resume = (store, { baseUrl }) => resumeRun(store, run, { baseUrl, browser: false, env: {} });

async function assertRebuilt(store, expected) {
  const { ok, damage } = await verifyStore(store);
  assert.equal(ok, false);
  assert.match(adviceOn(damage).join(), /^`keepbench repair`[^`]*$/);
  assert.equal((await repairStore(store)).ok, true);
  assert.deepEqual(await pointersOf(store), expected);
  assert.deepEqual((await verifyStore(store)).damage, []);
}

test('a store that lost its empty files fails, is not taken for empty, and gets every pointer back', async () => {
  const mirror = fresh();
  await mirrorArchive(storeArchive(await cloneOf(whole)), mirror);
  const copy = fresh();
  await copyRun(mirror, copy, run, new Set((await readPublication(mirror)).withdrawn.keys()));
  for (const hash of (await readPublication(mirror)).withdrawn.keys()) await copy.putBlob(await whole.getBlob(hash));
  for (const store of [await cloneOf(whole), ...(await bothReleases(mirror)), copy]) {
    const before = await pointersOf(store);
    await dropEmpty(store);
    assert.equal((await unlistedRuns(store))?.isAll, true);
    await assertRebuilt(store, before);
    assert.deepEqual([(await repairStore(store)).restored, await unlistedRuns(store)], [[], null]);
  }
});

test('the loss of any one pointer is found and mended', async () => {
  const before = await pointersOf(whole);
  for (const key of before) {
    const store = await cloneOf(whole);
    await store.backend.remove(key);
    await assertRebuilt(store, before);
  }
});

test('a repair that is killed at any write leaves a store that still fails, and the next finishes it', async () => {
  const broken = await cloneOf(whole);
  const { length } = await dropEmpty(broken);
  for (let survived = 0; survived < length; survived += 2) {
    const store = await cloneOf(broken);
    let writes = 0;
    await assert.rejects(repairStore(killedAt(store, () => writes++ >= survived)), /killed/);
    await assertRebuilt(store, await pointersOf(whole));
  }
});

test('resume and a top-up do not pay again for answers that lost their pointers', async (t) => {
  for (const store of await bothReleases(unpublished)) {
    const endpoint = await endpointFor(t);
    const { models } = JSON.parse(await store.backend.get(runKeys.connections(run)));
    const request = {
      suite: await loadSuite('simulations', store, ['groundwater']),
      models: [{ model: 'openai/sample', baseUrl: models['openai/sample'].baseUrl }],
      draws: 4,
    };
    const emptied = await cloneOf(store);
    await dropEmpty(emptied);
    await dropEmpty(store, /\/slots\/[02]\//);
    for (const each of [store, emptied]) await assert.rejects(lackingDraws(each, request, { env: {} }), needsRepair);
    await resume(store, endpoint);
    const [first, , third] = await slotsOf(store, run);
    assert.deepEqual([endpoint.requests.length, first.entry, third.entry], [1, good.entry, cutOff.entry]);
  }
});

test('a draw that a crash left with no pointer is no damage, and never displaces the one that was drawn again', async (t) => {
  const endpoint = await endpointFor(t);
  const crashed = await cloneOf(unpublished);
  await assert.rejects(
    resume(
      killedAt(crashed, (key) => key.includes('/slots/3/')),
      endpoint,
    ),
    /killed/,
  );
  const { ok, loose } = await verifyStore(crashed);
  assert.deepEqual([ok, loose.length], [true, 1]);
  assert.deepEqual((await repairStore(await cloneOf(crashed))).restored, loose);

  const publishedWithout = await cloneOf(crashed);
  await publishRun(publishedWithout, run, { ...signing, unfinished: true });
  assert.deepEqual((await repairStore(publishedWithout)).restored, []);

  await resume(crashed, endpoint);
  const before = await pointersOf(crashed);
  await dropEmpty(crashed);
  assert.deepEqual(
    (await repairStore(crashed)).left.map(({ id }) => id),
    [loose[0].slice(-64)],
  );
  assert.deepEqual(await pointersOf(crashed), before);
});

test('after the loss of the log, or of its newest head, nothing is signed until a repair', async () => {
  const heads = await whole.names(HEADS_PREFIX);
  const { key } = await readPublication(whole);
  for (const lost of [heads, heads.slice(-1)]) {
    for (const store of await bothReleases(whole)) {
      for (const name of lost) await store.backend.remove(HEADS_PREFIX + name);
      await assert.rejects(publishRun(store, other, signing), needsRepair);
      assert.deepEqual(await store.names(HEADS_PREFIX), heads.slice(0, heads.length - lost.length));
      await repairStore(store);
      assert.equal((await publishRun(store, other, signing)).key, key);
      assert.deepEqual(
        [(await readPublication(store)).withdrawn.size > 0, (await verifyStore(store)).damage],
        [true, []],
      );
    }
  }
});

test('no new log is begun over one that is lost beyond repair', async () => {
  const store = await asFirstRelease(await cloneOf(whole));
  await store.removeBlob((await readPublication(whole)).logBlobs[0]);
  await dropEmpty(store, /^log\//);
  await assert.rejects(publishRun(store, other, signing), /of a log that it has lost/);
});

test("a stranger's log that is about no run of the store gets no head", async () => {
  const [elsewhere, store] = [fresh(), await cloneOf(unpublished)];
  await copyRun(whole, elsewhere, other);
  await publishRun(elsewhere, other, { signingKey: `${signing.signingKey}.stranger` });
  const { checkpoint } = (await listHeads(elsewhere)).at(-1);
  for (const id of [checkpoint, ...(await readPublication(elsewhere)).logBlobs]) {
    await store.putBlob(await elsewhere.getBlob(id));
  }
  await repairStore(await asFirstRelease(store));
  assert.deepEqual(await listHeads(store), []);
});

test('a draw that is lost together with its pointer fails verify and copy, and repair names the run', async () => {
  const store = await cloneOf(unpublished);
  await store.removeBlob(cutOff.entry.draw);
  await dropEmpty(store, /\/slots\/2\//);
  assert.equal((await verifyStore(store)).ok, false);
  await assert.rejects(copyRun(store, fresh(), run), needsRepair);
  const { ok, gone } = await repairStore(store);
  assert.deepEqual([ok, gone], [true, [{ run, pointers: 1 }]]);
});

test('a log that lost the head of a withdrawal is not read as it stood before', async () => {
  const store = await cloneOf(whole);
  await store.backend.remove(HEADS_PREFIX + (await store.names(HEADS_PREFIX)).at(-1));
  await assert.rejects(readPublication(store), needsRepair);
});

test('an entry that was never signed, a retirement in it, and a checkpoint that was signed again get no pointer', async () => {
  const store = await cloneOf(whole);
  const note = (into, reason) => correctRun(into, run, { ...signing, reason });
  await assert.rejects(
    note(
      killedAt(store, (key) => key.startsWith(HEADS_PREFIX)),
      'Cut short.',
    ),
    /killed/,
  );
  assert.equal((await verifyStore(store)).ok, true);
  await note(store, 'Again.');
  const beforeSigning = killedAt(store, (_, bytes) => bytes.includes('\n— '));
  await assert.rejects(retireRun(beforeSigning, run, { ...signing, reason: 'Never signed.' }), /killed/);
  const before = await pointersOf(store);
  await dropEmpty(await asFirstRelease(store));
  assert.equal((await repairStore(store)).left.length, 2);
  assert.deepEqual(await pointersOf(store), before);
});

/** Records that would count if they were taken for the store's own, and a whole log under a stranger's key. */
async function forgeries() {
  const elsewhere = await cloneOf(unpublished);
  await publishRun(elsewhere, run, { signingKey: `${signing.signingKey}.stranger` });
  const [head] = await elsewhere.names(HEADS_PREFIX);
  const log = await Promise.all(
    head
      .split('-')
      .slice(1)
      .map((id) => elsewhere.getBlob(id)),
  );
  const about = { format: 1, plan: run, draw: good.entry.draw };
  const records = [
    { ...good.draw, slot: 3, answer: cutOff.entry.draw },
    { ...good.score, scoredAt: '2999-01-01T00:00:00.000Z' },
    { ...(await unpublished.getRecord(run, 'plan')), nonce: 'forged' },
    {
      ...about,
      type: 'rating',
      rater: 'x',
      ratedAt: createdAt,
      score: 10,
      blind: true,
      note: null,
      references: [{ hash: about.draw, type: 'draw' }],
    },
    {
      type: 'correction',
      format: 1,
      date: createdAt,
      reason: 'x',
      runs: [run],
      draws: [],
      replaces: null,
      withdrawn: [],
      retired: true,
    },
    good.draw,
  ];
  return [...records.map(canonicalJson), ...log.map(String)];
}

test('an answer that reads as a record or a checkpoint never gets a pointer, nor costs a real record its own', async () => {
  const answers = await forgeries();
  const hostile = await cloneOf(unpublished);
  await sampleRun(hostile, { draws: answers.length, reply: ({ index }) => ({ answer: answers[index] }) });
  for (const store of await bothReleases(hostile)) {
    const before = await pointersOf(store);
    assert.deepEqual((await verifyStore(store)).damage, []);
    await dropEmpty(store);
    assert.equal((await repairStore(store)).lookalikes, answers.length - 2);
    assert.deepEqual(await pointersOf(store), before);
  }
});

test('nor does one whose own draw a crash kept from being stored', async () => {
  const store = await cloneOf(unpublished);
  for (const answer of await forgeries()) await store.putOutput(answer);
  await dropEmpty(store);
  await repairStore(store);
  assert.deepEqual(await pointersOf(store), await pointersOf(unpublished));
});

test('a slot whose draw record is lost is drawn again, and the published run shows the loss', async (t) => {
  const store = await cloneOf(unpublished);
  await store.removeBlob(good.entry.draw);
  assert.match(adviceOn((await verifyStore(store)).damage).join(), /marks an unpublished draw as lost/);
  const { ok, writtenOff } = await repairStore(store);
  assert.deepEqual([ok, writtenOff], [true, [{ run, slot: 0, id: good.entry.draw }]]);
  assert.deepEqual((await verifyStore(store)).writtenOff, writtenOff);

  await resume(store, await endpointFor(t));
  const [{ draw, superseded }] = await slotsOf(store, run);
  assert.deepEqual([draw.status, superseded.map(({ reason }) => reason)], ['valid', ['lost']]);
  assert.match(superseded[0].message, new RegExp(good.entry.draw));
  const found = await cloneOf(store);
  await publishRun(store, run, signing);
  assert.deepEqual(problemsOf(await auditRun(store, run)), []);

  await verifyStore(found, { repairFrom: (hash) => unpublished.findBlob(hash) });
  assert.equal((await slotsOf(found, run))[0].entry.score, good.entry.score);
});

test('a published draw is never written off', async () => {
  const store = await cloneOf(whole);
  await store.removeBlob(good.entry.draw);
  const { ok, writtenOff } = await repairStore(store);
  assert.deepEqual([ok, writtenOff, await pointersOf(store)], [false, [], await pointersOf(whole)]);
});

test('a copy or a mirror that is killed at any write says to do it again, and a repair does not pass it', async () => {
  const archive = storeArchive(await cloneOf(whole));
  for (const transfer of [(to) => copyRun(unpublished, to, run), (to) => mirrorArchive(archive, to)]) {
    for (const fatal of [/^blobs/, /\/slots\/1\//, /^plans/]) {
      const to = fresh();
      await assert.rejects(transfer(killedAt(to, (key) => fatal.test(key))), /killed/);
      const { damage } = await repairStore(to);
      assert.deepEqual(
        damage.map(({ problem }) => problem),
        ['unfinished'],
      );
      assert.match(adviceOn(damage).join(), /^Copy again[^`]*$/);
      await transfer(new Store(to.backend));
      assert.deepEqual((await verifyStore(to)).damage, []);
    }
  }
});

test('a key that may not delete can still copy, mirror, and resume twice', async (t) => {
  const neverDeleting = () => new Store({ ...memoryBackend(), remove: () => Promise.reject(new Error('denied')) });
  const [copy, mirror, endpoint] = [neverDeleting(), neverDeleting(), await endpointFor(t)];
  await copyRun(unpublished, copy, run);
  await resume(copy, endpoint);
  await resume(copy, endpoint);
  assert.equal(endpoint.requests.length, 1);
  const source = await cloneOf(whole);
  await mirrorArchive(storeArchive(source), mirror);
  await correctRun(source, run, { ...signing, reason: 'A note.' });
  await mirrorArchive(storeArchive(source), mirror);
  for (const store of [copy, mirror]) assert.deepEqual((await verifyStore(store)).damage, []);
});

test('a compressed blob is checked, copied and restored in its own form', async () => {
  const source = await cloneOf(unpublished);
  const hash = await source.putOutput('data: x\n'.repeat(20_000));
  await addFinding(source, {
    type: 'finding',
    format: 1,
    plan: run,
    name: 'check',
    createdAt,
    content: {},
    files: { hash },
  });
  const [store, key] = [fresh(), `blobs/sha256/${hash}.gz`];
  await copyRun(source, store, run);
  for (const [problem, harm] of [
    ['corrupt', () => store.backend.put(key, Buffer.from('rot'))],
    ['missing', () => store.backend.remove(key)],
  ]) {
    assert.deepEqual(await store.backend.get(key), await source.backend.get(key));
    await harm();
    const { damage } = await verifyStore(store, { repairFrom: (id) => source.findStored(id) });
    assert.deepEqual(
      damage.map((each) => [each.object, each.problem, each.repaired]),
      [[hash, problem, true]],
    );
  }
});
