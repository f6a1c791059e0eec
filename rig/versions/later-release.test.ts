// An archive to which a later release has added an action and a record of its own.
import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exported } from '../audit/testing/exported.js';
import { bundleFile, firstAudit, problemsOf, signing } from '../audit/testing/owner.js';
import { appendToLog } from '../publication/append.js';
import { openArchive } from '../publication/archive/open.js';
import { signCheckpoint } from '../publication/log/checkpoint.js';
import { addHead, readStoredLog } from '../publication/log/heads.js';
import { openSigningKey } from '../publication/log/signing-key.js';
import { mirrorArchive } from '../publication/mirror.js';
import { publishRun } from '../publication/publish.js';
import { verifyStore } from '../publication/verify/verify.js';
import { canonicalJson } from '../records/canonical.js';
import { copyRun } from '../store/copy.js';
import { memoryBackend } from '../store/memory.js';
import { runKeys } from '../store/runs.js';
import { takeSnapshot } from '../store/snapshots.js';
import { BLOB_PREFIX, Store } from '../store/store.js';
import { sampleRun } from '../testing/sample-run.js';

const newStore = () => new Store(memoryBackend());

async function laterRecord(store, header = { type: 'remark', format: 1 }) {
  const content = await store.putBlob('What only a later release can read.');
  const record = await store.putBlob(canonicalJson({ ...header, references: [{ hash: content, type: null }] }));
  return { content, record, references: [{ hash: record, type: header.type }] };
}

async function signAsLaterRelease(store, members) {
  const { log } = await readStoredLog(store);
  const ids = log.entries.map(({ id }) => id);
  const link = { index: ids.length, previous: ids.at(-1), at: new Date().toISOString(), key: log.verifier.text };
  ids.push(await store.putBlob(canonicalJson({ type: 'entry', format: 1, ...link, ...members })));
  const { privateKey } = await openSigningKey(signing.signingKey, store, log.verifier);
  await addHead(store, ids, signCheckpoint(ids, log.verifier.name, privateKey));
  return ids.at(-1);
}

async function inLog(members, header) {
  const store = newStore();
  const run = await sampleRun(store);
  await publishRun(store, run, signing);
  const later = await laterRecord(store, header);
  const entry = await signAsLaterRelease(store, { ...members, references: later.references });
  return { store, run, entry, ...later };
}

async function inSnapshot(header) {
  const store = newStore();
  const run = await sampleRun(store);
  const later = await laterRecord(store, header);
  const plain = await store.getRecord(await takeSnapshot(store, run), 'run');
  const snapshot = await store.putRecord({ ...plain, references: later.references });
  await store.point(runKeys.snapshots(run) + snapshot);
  await appendToLog(store, signing, () => [{ action: 'run', run, snapshot, undrawn: 0 }]);
  return { store, run, ...later };
}

const CASES = {
  'an unknown action': () => inLog({ action: 'applaud' }),
  'an entry in a later format': () => inLog({ action: 'run', format: 2 }),
  'a record of an unknown type': () => inSnapshot(),
  'a record in a later format': () => inSnapshot({ type: 'finding', format: 2 }),
};

for (const [name, make] of Object.entries(CASES)) {
  test(`${name} makes an audit inconclusive, with "upgrade", and every other step still runs`, async () => {
    const { store, run } = await make();
    for (const place of [await exported(store), await bundleFile(store, run)]) {
      const audit = await firstAudit(place);
      assert.equal(audit.verdict, 'inconclusive');
      for (const problem of problemsOf(audit)) assert.match(problem, /^(?!.*broken).*Upgrade keepbench/);
      assert.equal(audit.checks.find(({ id }) => id === 'scores').examined, 2);
    }
  });

  test(`${name} is carried by export, bundle and mirror, and what it lists is verified`, async () => {
    const { store, run, record, content } = await make();
    const folder = await exported(store);
    assert.ok(existsSync(join(folder, 'site', BLOB_PREFIX, content)));
    for (const place of [folder, await bundleFile(store, run)]) {
      const [mirror, archive] = [newStore(), await openArchive(place)];
      await mirrorArchive(archive, mirror).finally(() => archive.close());
      const { ok, unknown } = await verifyStore(mirror);
      assert.ok(ok && unknown.includes(record));
      await mirror.backend.remove(BLOB_PREFIX + content);
      assert.deepEqual(
        (await verifyStore(mirror)).damage.map(({ object }) => object),
        [content],
      );
    }
    rmSync(join(folder, 'site', BLOB_PREFIX, content));
    assert.match(problemsOf(await firstAudit(folder)).join('\n'), new RegExp(`blobs failed ${content}`));
  });
}

test('copy carries unknown records, whether a known record or an unknown pointer leads to them', async () => {
  const { store, run, content } = await inSnapshot();
  const note = await store.putBlob('A note.');
  const rating = await store.putBlob(canonicalJson({ type: 'x', format: 1, references: [{ hash: note, type: null }] }));
  await store.point(`runs/${run}/remarks/${rating}`);
  const copy = newStore();
  await copyRun(store, copy, run);
  for (const hash of [content, note]) assert.ok(await copy.findBlob(hash));
  assert.ok((await verifyStore(copy)).unknown.includes(rating));
});

test('a known entry that does not fit after an unknown one is no broken log', async () => {
  const { store, run } = await inLog({ action: 'unpublish' });
  const again = await signAsLaterRelease(store, { action: 'plan', run });
  const audit = await firstAudit(await bundleFile(store, run));
  assert.equal(audit.verdict, 'inconclusive');
  assert.match(problemsOf(audit).join('\n'), new RegExp(`log inconclusive ${again}`));
});

test('the chain is checked through an unknown entry', async () => {
  const { store } = await inLog({ action: 'applaud', index: 7 });
  await assert.rejects(readStoredLog(store), /is number 1 of the chain but says 7/);
});

test('nothing is signed onto a log that is not understood', async () => {
  const { store } = await inLog({ action: 'applaud' });
  await assert.rejects(publishRun(store, await sampleRun(store), signing), { code: 'newer_format' });
});
