import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { tempFolder } from '../testing/folders.js';
import { folderBackend } from './folder.js';
import { memoryBackend } from './memory.js';
import { testBackend } from './testing/backend-suite.js';

describe('memory', () => testBackend(() => memoryBackend()));

describe('folder', () =>
  testBackend((t) => {
    const folder = mkdtempSync(join(tmpdir(), 'keepbench-'));
    t.after(() => rmSync(folder, { recursive: true }));
    return folderBackend(join(folder, 'store'));
  }));

test('a folder keeps what is private from other accounts, but for the counts that they need to read a run', async () => {
  const folder = tempFolder();
  const keys = ['private/run', 'private/counts/run', 'names/run'];
  for (const key of keys) await folderBackend(folder).put(key, Buffer.from('{}'));
  const [secret, count, ordinary] = keys.map((key) => statSync(join(folder, key)).mode & 0o777);
  assert.deepEqual([secret, count], [0o600, ordinary]);
});
