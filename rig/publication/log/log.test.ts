import assert from 'node:assert/strict';
import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { copyOf, signing } from '../../audit/testing/owner.js';
import { canonicalJson } from '../../records/canonical.js';
import { sha256 } from '../../records/hash.js';
import { memoryBackend } from '../../store/memory.js';
import { openStore } from '../../store/open.js';
import { SIGNING_PREFIX } from '../../store/recovery/traces.js';
import { Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';
import { appendToLog } from '../append.js';
import { correctionAction } from '../correct.js';
import { mendForks } from '../mend-fork.js';
import { readPublication } from '../read-publication.js';
import { signCheckpoint } from './checkpoint.js';
import { addHead, HEADS_PREFIX, readStoredLog } from './heads.js';

const announce = (store, name) => appendToLog(store, signing, () => [{ action: 'plan', run: sha256(name) }]);
const first = { action: 'run', run: sha256('run'), snapshot: sha256('first'), undrawn: 0 };

async function logOfOne() {
  const store = new Store(memoryBackend());
  await appendToLog(store, signing, () => [first]);
  return store;
}

/** Signs a second entry with no regard for the rules. */
async function forceEntry(store, fields) {
  const { log } = await readStoredLog(store);
  const [{ id, entry }] = log.entries;
  const ids = [id, await store.putBlob(canonicalJson({ ...entry, index: 1, previous: id, ...fields }))];
  await addHead(store, ids, signCheckpoint(ids, log.verifier.name, createPrivateKey(readFileSync(signing.signingKey))));
}

test('an unchanged log gives the same publication, and a longer one a new one', async () => {
  const store = await logOfOne();
  const before = await readPublication(store);
  assert.equal(await readPublication(store), before);
  await announce(store, 'next');
  assert.equal((await readPublication(store)).runs.size, 2);
});

test('six publishers at once make one chain', async () => {
  const folder = tempFolder();
  await Promise.all([...'abcdef'].map(async (name) => announce(await openStore(folder), name)));
  const { log, forks } = await readStoredLog(await openStore(folder));
  assert.deepEqual([log.entries.length, forks], [6, []]);
});

test('the claim of a publisher that crashed long ago holds nobody up', async () => {
  const store = await logOfOne();
  await store.point(`${SIGNING_PREFIX}${Date.now() - 3_600_000}-crashed`);
  assert.equal((await announce(store, 'next')).size, 2);
});

test("a publisher says that it waits for another machine's claim, and goes on when that has gone", async () => {
  const store = await logOfOne();
  const claim = `${SIGNING_PREFIX}${Date.now()}-0123456789abcdef.0123456789abcdef`;
  await store.point(claim);
  const told = [];
  const onWait = (message) => told.push(message) && store.backend.remove(claim);
  await appendToLog(store, { ...signing, onWait }, () => []);
  assert.match(told.join('|'), /^Waiting for another publisher[^|]*within 60 s\.$/);
});

test('a fork made while listings lag is said at once, stops publishing, and is mended in public', async () => {
  const store = await logOfOne();
  const rival = copyOf(store);
  await announce(rival, 'theirs');
  const theirs = [];
  for await (const key of rival.backend.list('')) theirs.push([key, await rival.backend.get(key)]);
  const put = async (key, bytes) => {
    if (key.startsWith(HEADS_PREFIX)) for (const late of theirs) await store.backend.put(...late);
    await store.backend.put(key, bytes);
  };
  await assert.rejects(announce(new Store({ ...store.backend, put }), 'ours'), /log has forked/);
  await assert.rejects(announce(store, 'next'), /log has forked/);

  const { checkpoints, lost } = await mendForks(store, signing);
  const { runs, logBlobs } = await readPublication(store);
  assert.deepEqual(
    lost.map(({ run }) => run),
    ['ours', 'theirs'].map(sha256).filter((run) => !runs.has(run)),
  );
  assert.equal(lost.length, 1);
  assert.ok(logBlobs.includes(checkpoints[0]));
  assert.equal((await announce(store, 'next')).size, 4);
});

test('an entry that readers would refuse is never signed into the log', async () => {
  const store = await logOfOne();
  await assert.rejects(
    appendToLog(store, signing, () => [first]),
    /no correction/,
  );
  assert.equal((await readPublication(store)).size, 1);
});

const correction = (facts) => (store) => correctionAction(store, { reason: 'Why.', runs: [first.run], ...facts });

for (const [name, fields, pattern] of [
  ['replaces a snapshot with no correction', () => ({ snapshot: sha256('second') }), /with no correction/],
  ['announces a run after its results', () => ({ action: 'plan' }), /announces run .* again/],
  ['skips a number', () => ({ run: sha256('other'), index: 5 }), /says 5/],
  ['names another key', () => ({ run: sha256('other'), key: 'other' }), /another key/],
  ['corrects an unpublished run', correction({ runs: [sha256('other')] }), /was not published/],
  ['replaces another snapshot', correction({ replaces: { before: sha256('a'), after: sha256('b') } }), /did not stand/],
]) {
  test(`a signed entry that ${name} is refused`, async () => {
    const store = await logOfOne();
    await forceEntry(store, await fields(store));
    await assert.rejects(readPublication(store), pattern);
  });
}

test('an entry that the checkpoint does not sign is refused', async () => {
  const store = await logOfOne();
  const { log } = await readStoredLog(store);
  const other = await store.putBlob(canonicalJson({ ...log.entries[0].entry, snapshot: sha256('second') }));
  await addHead(store, [other, other], log.checkpoint);
  await assert.rejects(readPublication(store), /does not sign the chain/);
});
