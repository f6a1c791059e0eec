import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sampleOfEach, signing } from '../../audit/testing/owner.js';
import { openStore } from '../../store/open.js';
import { runKeys } from '../../store/runs.js';
import { BLOB_PREFIX } from '../../store/store.js';
import { keepbench } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';
import { correctRun } from '../correct.js';
import { publishRun } from '../publish.js';
import { readPublication } from '../read-publication.js';
import { verifyStore } from './verify.js';

const unpublished = tempFolder();
const { run, good, bad } = await sampleOfEach(await openStore(unpublished));
const published = tempFolder();
cpSync(unpublished, published, { recursive: true });
const { snapshot } = await publishRun(await openStore(published), run, signing);

async function copy(original = published) {
  const folder = tempFolder();
  cpSync(original, folder, { recursive: true });
  return { folder, store: await openStore(folder), blob: (hash) => join(folder, BLOB_PREFIX, hash) };
}

const faults = ({ damage }) => damage.map(({ problem, object }) => `${problem} ${object}`);

test('a whole store passes', async () => {
  const { ok, checked } = await verifyStore(await openStore(published));
  assert.deepEqual([ok, checked.runs, checked.draws, checked.logEntries], [true, 1, 4, 1]);
});

test('each blob, when flipped or removed alone, is the one object named', async () => {
  const { store, blob } = await copy();
  for (const hash of await store.names(BLOB_PREFIX)) {
    const bytes = readFileSync(blob(hash));
    writeFileSync(blob(hash), Buffer.concat([Buffer.of((bytes[0] ?? 0) ^ 1), bytes.subarray(1)]));
    assert.deepEqual(faults(await verifyStore(store)), [`corrupt ${hash}`]);
    assert.deepEqual(faults(await verifyStore(store, { run })), [`corrupt ${hash}`]);
    rmSync(blob(hash));
    assert.deepEqual(faults(await verifyStore(store)), [`missing ${hash}`]);
    writeFileSync(blob(hash), bytes);
  }
});

test('what a crash leaves behind is not damage', async () => {
  const { folder, store } = await copy(unpublished);
  await store.putBlob('{"type":"draw","format":1,"unused":true}');
  mkdirSync(join(folder, '.tmp'), { recursive: true });
  writeFileSync(join(folder, '.tmp', 'half-written'), 'half');
  writeFileSync(join(folder, BLOB_PREFIX, '.DS_Store'), '');
  await store.putBlob('An answer whose draw was never stored.');
  await store.putRecord({ ...good.draw, startedAt: '2020-01-01T00:00:00.000Z' });
  assert.deepEqual(faults(await verifyStore(store)), []);
});

test('a pointer to the wrong record, or to no record, is damage', async () => {
  const { store } = await copy(unpublished);
  const misplaced = runKeys.draw(run, 1, good.entry.draw);
  const borrowed = runKeys.score(run, 1, bad.entry.draw, good.entry.score);
  for (const key of [misplaced, borrowed, runKeys.draw(run, 2, good.draw.answer)]) await store.point(key);
  const expected = [`malformed ${good.draw.answer}`, `pointer ${misplaced}`, `pointer ${borrowed}`];
  assert.deepEqual(faults(await verifyStore(store)).sort(), expected.sort());
});

test('a lost pointer to a plan or to a published draw is damage, and a repair writes it again', async () => {
  const { store } = await copy();
  const lost = [runKeys.plan(run), runKeys.draw(run, 0, good.entry.draw)];
  for (const key of lost) await store.backend.remove(key);
  assert.deepEqual(
    faults(await verifyStore(store)),
    lost.map((key) => `pointer ${key}`),
  );
  assert.equal((await verifyStore(store, { repairFrom: async () => null })).ok, true);
  assert.deepEqual(faults(await verifyStore(store)), []);
});

test('withdrawn content may be deleted, and a repair does not bring it back', async () => {
  const { store, blob } = await copy();
  await correctRun(store, run, { ...signing, reason: 'Private.', withdraw: [bad.entry.draw] });
  for (const hash of (await readPublication(store)).withdrawn.keys()) rmSync(blob(hash));
  const original = await openStore(published);
  assert.deepEqual(faults(await verifyStore(store, { repairFrom: (hash) => original.findBlob(hash) })), []);
  assert.equal(existsSync(blob(bad.draw.answer)), false);
});

test('a repair keeps nothing that fails its hash', async () => {
  const { store, blob } = await copy();
  rmSync(blob(good.draw.answer));
  assert.equal((await verifyStore(store, { repairFrom: async () => Buffer.from('other bytes') })).ok, false);
  assert.equal(existsSync(blob(good.draw.answer)), false);
});

test('the command exits 1 on damage, and 0 once it has restored records, content and the log from a mirror', async () => {
  const { folder, store, blob } = await copy();
  const [entry] = (await readPublication(store)).logBlobs;
  for (const hash of [good.entry.draw, good.draw.wire, snapshot]) rmSync(blob(hash));
  writeFileSync(blob(entry), 'rot');
  const found = await keepbench(['verify', '--store', folder]);
  assert.equal(found.status, 1);
  assert.match(found.stdout, new RegExp(`missing ${good.entry.draw}`));

  const repair = await keepbench(['verify', '--store', folder, '--repair-from', published, '--json']);
  assert.deepEqual([repair.status, JSON.parse(repair.stdout).damage.length], [0, 4]);
  assert.deepEqual(faults(await verifyStore(store)), []);
});

test('a store that is not there is not called whole', async () => {
  const { status, stderr } = await keepbench(['verify', '--store', join(tempFolder(), 'mistyped')]);
  assert.equal(status, 2);
  assert.match(stderr, /There is no store at/);
});
