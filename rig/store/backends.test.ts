import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe } from 'node:test';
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
