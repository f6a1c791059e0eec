import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { extract, list } from 'tar';
import { publishAsFirstRelease } from '../../server/export/testing/first-release.js';
import { madeUpRun } from '../../server/testing/made-up-run.js';
import { newStore } from '../../server/testing/site.js';
import { packagePath } from '../package-files.js';
import { appendToLog } from '../publication/append.js';
import { correctRun } from '../publication/correct.js';
import { publishRun } from '../publication/publish.js';
import { retireRun } from '../publication/retire.js';
import { canonicalJson } from '../records/canonical.js';
import { rateDraw } from '../run/rate.js';
import { openStore } from '../store/open.js';
import { tempFolder } from '../testing/folders.js';
import { sampleRun } from '../testing/sample-run.js';
import { copyOfFolder, exported } from './testing/exported.js';
import { bundleFile, sampleOfEach, signing } from './testing/owner.js';

const fixture = (name) => packagePath('rig/audit/fixtures/format-1', name);
const key = readFileSync(fixture('verifier.key'), 'utf8');
const site = join(await exported(await openStore(fixture('store'))), 'site');

const blobs = [];
await list({ file: fixture('run.tar'), onReadEntry: ({ path }) => path.startsWith('blobs/') && blobs.push(path) });

const bundle = join(site, '../bundle');
mkdirSync(bundle);
await extract({ file: fixture('run.tar'), cwd: bundle });

function checkInPython(location, verifier = key) {
  const { error, status, stdout, stderr } = spawnSync('python3', [
    packagePath('rig/audit/check_archive.py'),
    location,
    verifier,
  ]);
  assert.ifError(error);
  return `${status} ${stdout}${stderr}`;
}

function checkEdited(path, change) {
  const folder = copyOfFolder(site);
  writeFileSync(join(folder, path), change(readFileSync(join(folder, path), 'utf8')));
  return checkInPython(folder);
}

test('the checker in Python accepts the committed archive, and reaches every blob in it', () => {
  for (const location of [bundle, site, fixture('store')]) {
    assert.equal(checkInPython(location), `0 ok: 5 entries, ${blobs.length} blobs, 3 withdrawn\nkey: ${key.trim()}\n`);
  }
});

test('it refuses a changed blob, a changed checkpoint and a changed list of entries', () => {
  assert.match(
    checkEdited(blobs[0], (text) => `${text} `),
    new RegExp(`^1 broken: ${blobs[0].slice(-64)}: the bytes do not match`),
  );
  assert.match(
    checkEdited('log/checkpoint', (text) => text.replace('\n5\n', '\n4\n')),
    /^1 broken: log\/checkpoint: no valid signature/,
  );
  const reversed = (text) => text.trim().split('\n').reverse().join('\n');
  assert.match(checkEdited('log/entries', reversed), /^1 broken: log\/entries: the root/);
});

test('it reads a blob that is kept compressed, and refuses one that is wrong or inflates too far', () => {
  const folder = copyOfFolder(site);
  const path = join(folder, blobs[0]);
  const exact = readFileSync(path);
  rmSync(path);
  writeFileSync(`${path}.gz`, gzipSync(exact));
  assert.match(checkInPython(folder), /^0 ok/);
  const bomb = gzipSync(Buffer.alloc(2 ** 22));
  bomb.writeUInt32LE(exact.length, bomb.length - 4);
  for (const bytes of [gzipSync(`${exact} `), bomb]) {
    writeFileSync(`${path}.gz`, bytes);
    assert.match(checkInPython(folder), /^1 broken: \w+: the bytes do not match/);
  }
});

test('it checks the proofs of a bundle that holds an excerpt of the log', async () => {
  const store = newStore();
  const runs = [];
  for (const _ of [1, 2, 3]) runs.push((await madeUpRun(store, { models: { a: 'P' } })).run);
  for (const run of runs) await publishAsFirstRelease(store, run, signing.signingKey);
  await correctRun(store, runs[1], { ...signing, reason: 'A note.' });
  const unpacked = tempFolder();
  await extract({ file: join(await exported(store), 'site/runs', runs[1], 'bundle.tar'), cwd: unpacked });
  const signer = readFileSync(join(unpacked, 'log/key'), 'utf8');
  const count = readdirSync(join(unpacked, 'blobs/sha256')).length;
  assert.match(checkInPython(unpacked, signer), new RegExp(`^0 ok: 2 entries, ${count} blobs`));
  const excerpt = join(unpacked, 'log/excerpt');
  writeFileSync(excerpt, readFileSync(excerpt, 'utf8').replace(/ (\S+) (\S+)/, ' $2 $1'));
  assert.match(checkInPython(unpacked, signer), /^1 broken: \w+: its proof does not lead/);
});

test('it names a blob that is missing and was not withdrawn', () => {
  const folder = copyOfFolder(site);
  rmSync(join(folder, blobs.at(-1)));
  assert.equal(checkInPython(folder), `1 broken: ${blobs.at(-1).slice(-64)}: missing\n`);
});

test('it follows references: to ratings and their notes, in one run alone of a bundle, and into a later release', async () => {
  const { store, run, good, bad } = await sampleOfEach();
  const { rating } = await rateDraw(store, good.entry.draw, { score: 7.5, note: 'Smooth.' });
  await rateDraw(store, bad.entry.draw, { score: 1, note: 'To be withdrawn.' });
  const other = await sampleRun(store, { draws: 1 });
  await publishRun(store, other, signing);
  const { key } = await publishRun(store, run, signing);
  await correctRun(store, run, { ...signing, reason: 'Personal data.', withdraw: [bad.entry.draw] });
  await retireRun(store, other, { ...signing, reason: 'Junk.' });
  for (const each of [run, other]) {
    const unpacked = tempFolder();
    await extract({ file: await bundleFile(store, each), cwd: unpacked });
    const count = readdirSync(join(unpacked, 'blobs/sha256')).length;
    assert.match(checkInPython(unpacked, key), new RegExp(`^0 ok: 5 entries, ${count} blobs`));
  }

  const content = await store.putBlob('Of a later release.');
  const later = await store.putBlob(
    canonicalJson({ type: 'vote', format: 2, references: [{ hash: content, type: null }] }),
  );
  await appendToLog(store, signing, () => [{ action: 'votes', references: [{ hash: later, type: 'vote' }] }]);
  const folder = join(await exported(store), 'site');
  assert.match(checkInPython(folder, key), /^0 ok: 6 entries, .* 2 of a later release/);
  for (const hash of [rating.id, rating.note, content]) {
    const copy = copyOfFolder(folder);
    rmSync(join(copy, 'blobs/sha256', hash));
    assert.equal(checkInPython(copy, key), `1 broken: ${hash}: missing\n`);
  }
});
