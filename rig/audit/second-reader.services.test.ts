import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { extract, list } from 'tar';
import { packagePath } from '../package-files.js';
import { openStore } from '../store/open.js';
import { copyOfFolder, exported } from './testing/exported.js';

const fixture = (name) => packagePath('rig/audit/fixtures/format-1', name);
const key = readFileSync(fixture('verifier.key'), 'utf8');
const site = join(await exported(await openStore(fixture('store'))), 'site');

const blobs = [];
await list({ file: fixture('run.tar'), onReadEntry: ({ path }) => path.startsWith('blobs/') && blobs.push(path) });

const bundle = join(site, '../bundle');
mkdirSync(bundle);
await extract({ file: fixture('run.tar'), cwd: bundle });

function checkInPython(location) {
  const { error, status, stdout, stderr } = spawnSync('python3', [
    packagePath('rig/audit/check_archive.py'),
    location,
    key,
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

test('it names a blob that is missing and was not withdrawn', () => {
  const folder = copyOfFolder(site);
  rmSync(join(folder, blobs.at(-1)));
  assert.equal(checkInPython(folder), `1 broken: ${blobs.at(-1).slice(-64)}: missing\n`);
});
