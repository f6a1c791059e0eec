import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { withScratchFolder } from './scratch-folder.js';
import { tempFolder } from './testing/folders.js';

test('a scratch folder clears away those of ended processes, and nothing else', async () => {
  const ended = spawnSync(process.execPath, ['--version']).pid;
  const place = await withScratchFolder('name', async (folder) => basename(folder).split('-')[2]);
  const here = `keepbench-trial-${place}`;
  const abandoned = [`${here}-${ended}-abcdef`, `${here}-${process.pid}-before`];
  const inUse = [`${here}-${process.ppid}-abcdef`, `${here}-${process.pid}-thread`];
  const ofAnotherMachine = `keepbench-trial-0123abcd-${ended}-abcdef`;
  const kept = [...inUse, ofAnotherMachine, `${here}-${ended}-notes.d`, 'other'];
  const temp = tempFolder(Object.fromEntries([...abandoned, ...kept].map((name) => [`${name}/file`, ''])));
  utimesSync(join(temp, abandoned[1]), 0, 0);
  const link = `${here}-${ended}-linked`;
  symlinkSync(join(temp, 'other'), join(temp, link));
  process.env.TMPDIR = temp;

  await withScratchFolder('trial', (first) =>
    withScratchFolder('trial', async (second) => {
      assert.deepEqual(readdirSync(temp).sort(), [...kept, link, basename(first), basename(second)].sort());
    }),
  );
  assert.deepEqual(readdirSync(temp).sort(), [...kept, link].sort());
  assert.ok(existsSync(join(temp, 'other', 'file')));
});
