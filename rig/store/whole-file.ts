import { randomUUID } from 'node:crypto';
import { closeSync, fdatasync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from '../records/errors.js';

const flush = promisify(fdatasync);

function inFolder<T>(path: string, write: () => T, beforeMaking?: () => void): T {
  try {
    return write();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    beforeMaking?.();
    mkdirSync(dirname(path), { recursive: true });
    return write();
  }
}

/** Writes a file so that nobody, after any crash, finds part of it. `scratch` is a folder on the same disk. */
export async function writeWholeFile(path: string, bytes: Buffer, scratch: string, mode: number): Promise<void> {
  if (bytes.length === 0) return inFolder(path, () => writeFileSync(path, bytes));
  const unfinished = join(scratch, randomUUID());
  const file = inFolder(unfinished, () => openSync(unfinished, 'wx', mode));
  try {
    try {
      writeFileSync(file, bytes);
      // Without this, a power cut can leave the name in place and the content empty.
      await flush(file);
    } finally {
      closeSync(file);
    }
    // If the whole store has gone meanwhile, this throws before any folder is made.
    const isStillThere = (): void => void statSync(unfinished);
    inFolder(path, () => renameSync(unfinished, path), isStillThere);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw error;
  }
}
