import { execFile } from 'node:child_process';
import { lstatSync, mkdtempSync, readdirSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from './records/errors.js';

// A folder's name holds the id of its process, so that a later one can clear away what a killed one left.

type Removal = (folder: string) => Promise<void> | void;

const sweeps = new Map<string, Promise<unknown>>();

export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  // Code that ran there may have left folders that cannot be entered. What still resists is not worth a result.
  await remove()
    .catch(() => promisify(execFile)('chmod', ['-R', 'u+rwx', folder]).then(remove))
    .catch(() => {});
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // This process has made no folder yet. In a container, every start may get the same id.
    return pid === process.pid;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

function abandonedFolders(purpose: string): string[] {
  const pattern = new RegExp(`^keepbench-${purpose}-([1-9]\\d{0,8})-\\w{6}$`);
  return readdirSync(tmpdir()).flatMap((name) => {
    const pid = pattern.exec(name)?.[1];
    if (!pid || !hasEnded(Number(pid))) return [];
    const folder = join(tmpdir(), name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    return stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid) ? [folder] : [];
  });
}

async function sweep(purpose: string, remove: Removal): Promise<void> {
  for (const folder of abandonedFolders(purpose)) await remove(folder);
}

/** Makes a folder in the temporary folder. The first of a purpose calls `remove` on those whose process has ended. */
export async function newScratchFolder(purpose: string, remove: Removal = removeFolder): Promise<string> {
  // Some temporary folders can be written but not listed.
  sweeps.set(purpose, sweeps.get(purpose) ?? sweep(purpose, remove).catch(() => {}));
  await sweeps.get(purpose);
  return realpath(mkdtempSync(join(tmpdir(), `keepbench-${purpose}-${process.pid}-`)));
}

export async function withScratchFolder<T>(purpose: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await newScratchFolder(purpose);
  try {
    return await use(folder);
  } finally {
    await removeFolder(folder);
  }
}
