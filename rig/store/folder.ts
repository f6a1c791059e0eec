import { type Dir, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { codeOf, KeepbenchError, messageOf } from '../records/errors.js';
import type { Backend } from './backend.js';
import { BLOB_PREFIX } from './blob-forms.js';
import { keepLineEndings } from './line-endings.js';
import { writeWholeFile } from './whole-file.js';

/** Half-written files live here, outside every key, until they are renamed into place. */
const UNFINISHED = '.tmp';
/** Counts hold no secret, and `ls`, `verify` and `copy` read them, under whichever account. */
const OWNERS_ONLY = /^private\/(?!counts\/)/;

const FIXES: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space; what was stored stays.',
  EDQUOT: 'The disk quota is used up. Free some space; what was stored stays.',
  EACCES: 'Check the permissions of the folder, or choose another with --store.',
  EROFS: 'The disk is read-only. Choose another folder with --store.',
  ENOTDIR: 'A file is in the way. Give --store a folder.',
  EEXIST: 'A file is in the way. Give --store a folder.',
};

/**
 * Small files are read and written with blocking calls, which cost a third of the thread pool's. A long series of
 * them lets other work in this often.
 */
const TURN_MS = 10;
let turnStarted = 0;
let nextTurn: Promise<void> | null = null;

function shareTheThread(): Promise<void> | null {
  if (performance.now() - turnStarted < TURN_MS) return null;
  nextTurn ??= setImmediate().then(() => {
    turnStarted = performance.now();
    nextTurn = null;
  });
  return nextTurn;
}

function* keysBeneath(folder: string, prefix: string): Generator<string> {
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
  const scratch = join(root, UNFINISHED);

  function pathOf(key: string): string {
    if (key.includes('..') && key.split(/[\\/]/).includes('..')) {
      throw new KeepbenchError('bad_input', `The key "${key}" leads out of the store.`, 'Use a key without "..".');
    }
    return join(root, key);
  }

  function failure(error: unknown): KeepbenchError {
    if (error instanceof KeepbenchError) return error;
    const fix = FIXES[codeOf(error) ?? ''] ?? 'Check the folder with `keepbench doctor`.';
    return new KeepbenchError('store_failed', `The store ${root} failed: ${messageOf(error)}.`, fix);
  }

  let device: number | undefined;
  let isMarked = false;

  /** A share that was unmounted, or a folder that was moved, must not be taken for an empty store and made again. */
  function checkStillThere(): void {
    const now = statSync(root, { throwIfNoEntry: false })?.dev;
    device ??= now;
    if (now === device) return;
    throw new KeepbenchError('store_failed', `The store ${root} has gone away.`, 'Mount it again, or move it back.');
  }

  /** Gives `absent` where there is no such file. */
  async function attempt<T>(work: () => T | Promise<T>, absent?: { value: T }): Promise<T> {
    await shareTheThread();
    try {
      if (device === undefined) checkStillThere();
      return await work();
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'EISDIR') throw failure(error);
      checkStillThere();
      if (absent) return absent.value;
      throw failure(error);
    }
  }

  const modeOf = (key: string): number => (OWNERS_ONLY.test(key) ? 0o600 : 0o666);

  return {
    location: root,
    get: (key) => attempt<Buffer | null>(() => readFileSync(pathOf(key)), { value: null }),
    has: (key) => attempt(() => statSync(pathOf(key), { throwIfNoEntry: false })?.isFile() ?? false),
    put: (key, bytes) =>
      attempt(async () => {
        checkStillThere();
        await writeWholeFile(pathOf(key), bytes, scratch, modeOf(key));
        // Blobs alone, such as the one that `doctor` writes and removes, do not make a folder a store.
        if (isMarked || key.startsWith(BLOB_PREFIX)) return;
        keepLineEndings(root);
        isMarked = true;
      }),
    remove: (key) => attempt(() => rmSync(pathOf(key), { force: true })),
    async *list(prefix) {
      const parent = prefix.slice(0, prefix.lastIndexOf('/') + 1);
      const entries = await attempt<Dir | null>(() => opendir(pathOf(parent), { bufferSize: 1024 }), { value: null });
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
