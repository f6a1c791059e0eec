import { randomUUID } from 'node:crypto';
import { type Dir, readdirSync } from 'node:fs';
import { access, mkdir, open, opendir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf, KeepbenchError, messageOf } from '../records/errors.js';
import type { Backend } from './backend.js';

/** Half-written files live here, outside every key, until they are renamed into place. */
const UNFINISHED = '.tmp';
const PRIVATE_PREFIX = 'private/';

const FIXES: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space; what was stored stays.',
  EDQUOT: 'The disk quota is used up. Free some space; what was stored stays.',
  EACCES: 'Check the permissions of the folder, or choose another with --store.',
  EROFS: 'The disk is read-only. Choose another folder with --store.',
  ENOTDIR: 'A file is in the way. Give --store a folder.',
  EEXIST: 'A file is in the way. Give --store a folder.',
};

async function inFolder<T>(path: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    await mkdir(dirname(path), { recursive: true });
    return write();
  }
}

function* keysBeneath(folder: string, prefix: string): Generator<string> {
  // Synchronous, because a run has one small folder a slot and the thread pool would triple the time.
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) yield* keysBeneath(join(folder, entry.name), `${prefix}${entry.name}/`);
    else if (!isClutter(entry.name)) yield prefix + entry.name;
  }
}

/** File managers leave these in any folder that they show. */
function isClutter(name: string): boolean {
  return name.startsWith('.') || name === 'Thumbs.db' || name === 'desktop.ini';
}

export function folderBackend(folder: string): Backend {
  const root = resolve(folder);

  function pathOf(key: string): string {
    if (key.split(/[\\/]/).includes('..')) {
      throw new KeepbenchError('bad_input', `The key "${key}" leads out of the store.`, 'Use a key without "..".');
    }
    return join(root, key);
  }

  function failure(error: unknown): KeepbenchError {
    if (error instanceof KeepbenchError) return error;
    const fix = FIXES[codeOf(error) ?? ''] ?? 'Check the folder with `keepbench doctor`.';
    return new KeepbenchError('store_failed', `The store ${root} failed: ${messageOf(error)}.`, fix);
  }

  function absentAs<T>(value: T): (error: unknown) => T {
    return (error) => {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return value;
      throw failure(error);
    };
  }

  async function writeWhole(key: string, bytes: Buffer): Promise<void> {
    const path = pathOf(key);
    if (bytes.length === 0) return inFolder(path, () => writeFile(path, bytes));
    const unfinished = join(root, UNFINISHED, randomUUID());
    try {
      const mode = key.startsWith(PRIVATE_PREFIX) ? 0o600 : 0o666;
      const file = await inFolder(unfinished, () => open(unfinished, 'wx', mode));
      try {
        await file.writeFile(bytes);
        // Without this, a power cut can leave the name in place and the content empty.
        await file.datasync();
      } finally {
        await file.close();
      }
      await inFolder(path, () => rename(unfinished, path));
    } catch (error) {
      await rm(unfinished, { force: true }).catch(() => {});
      throw error;
    }
  }

  const rethrow = (error: unknown): never => {
    throw failure(error);
  };

  return {
    location: root,
    get: async (key) => readFile(pathOf(key)).catch(absentAs(null)),
    has: async (key) => access(pathOf(key)).then(() => true, absentAs(false)),
    put: (key, bytes) => writeWhole(key, bytes).catch(rethrow),
    remove: async (key) => rm(pathOf(key), { force: true }).catch(rethrow),
    async *list(prefix) {
      const parent = prefix.slice(0, prefix.lastIndexOf('/') + 1);
      const entries: Dir | null = await opendir(pathOf(parent), { bufferSize: 1024 }).catch(absentAs(null));
      try {
        for await (const entry of entries ?? []) {
          const key = parent + entry.name;
          if (!key.startsWith(prefix) || isClutter(entry.name)) continue;
          if (entry.isDirectory()) yield* keysBeneath(pathOf(key), `${key}/`);
          else yield key;
        }
      } catch (error) {
        throw failure(error);
      }
    },
    close: () => {},
  };
}
