import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { withScratchFolder } from './scratch-folder.js';
import { tempFolder } from './testing/folders.js';

test('a scratch folder clears away those of ended processes, and nothing else', async () => {
  const ended = spawnSync(process.execPath, ['--version']).pid;
  const abandoned = [`keepbench-trial-${ended}-abcdef`, `keepbench-trial-${process.pid}-abcdef`];
  const kept = [`keepbench-trial-${process.ppid}-abcdef`, `keepbench-trial-${ended}-notes.d`, 'other'];
  const temp = tempFolder(Object.fromEntries([...abandoned, ...kept].map((name) => [`${name}/file`, ''])));
  const link = `keepbench-trial-${ended}-linked`;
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
