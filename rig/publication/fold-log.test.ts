import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sha256 } from '../records/hash.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { correctionAction } from './correct.js';
import { foldLog } from './fold-log.js';

const store = new Store(memoryBackend());
const [run, first, second, third, blob] = ['run', 'first', 'second', 'third', 'blob'].map((name) => sha256(name));
const plan = { action: 'plan', run };
const results = (snapshot) => ({ action: 'run', run, snapshot, undrawn: 2 });
const correction = (facts) => correctionAction(store, { reason: 'A typo.', runs: [run], ...facts });

function fold(...actions) {
  const entries = actions.map((action, index) => ({
    id: `entry${index}`,
    entry: { ...action, format: 1, at: `day ${index}` },
  }));
  return foldLog(store, { verifier: { text: 'key' }, checkpoint: Buffer.alloc(0), entries });
}

test('a run keeps its announcement and every snapshot that stood', async () => {
  const replacement = await correction({ replaces: { before: first, after: second } });
  assert.deepEqual((await fold(plan, results(first), replacement)).runs.get(run), {
    run,
    announcedAt: 'day 0',
    snapshots: [
      { snapshot: first, publishedAt: 'day 1', undrawn: 2 },
      { snapshot: second, publishedAt: 'day 2', undrawn: 0 },
    ],
  });
});

test('a plan cannot be announced twice, or after its results', async () => {
  await assert.rejects(fold(plan, plan), /announces run .* again/);
  await assert.rejects(fold(results(first), plan), /announces run .* again/);
});

test('results cannot be replaced without a correction', async () => {
  await assert.rejects(fold(results(first), results(second)), /with no correction/);
});

test('a correction is about a published run, and replaces only the snapshot that stands', async () => {
  await assert.rejects(fold(await correction({})), /which was not published/);
  const [toSecond, toThird] = await Promise.all(
    [second, third].map((after) => correction({ replaces: { before: first, after } })),
  );
  await assert.rejects(fold(plan, toSecond), /did not stand/);
  await assert.rejects(fold(results(first), toSecond, toThird), /did not stand/);
});

test('a blob that is withdrawn twice keeps its first reason', async () => {
  const [earlier, later] = await Promise.all(
    ['Private.', 'Something else.'].map((reason) => correction({ reason, withdrawn: [blob] })),
  );
  assert.equal((await fold(results(first), earlier, later)).withdrawn.get(blob).record.reason, 'Private.');
});

test("the log's blobs are its entries, its corrections and the checkpoints of its forks", async () => {
  const note = await correction({});
  const { logBlobs } = await fold(results(first), note, { action: 'fork', checkpoint: blob });
  assert.deepEqual(logBlobs, ['entry0', 'entry1', note.correction, 'entry2', blob]);
});

test("an entry from an older release does not lower the log's release", async () => {
  assert.equal((await fold(plan)).release, '0.1.0');
  assert.equal((await fold({ ...plan, tool: 'keepbench/0.10.0' }, results(first))).release, '0.10.0');
});
