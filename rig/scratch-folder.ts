import { execFile } from 'node:child_process';
import { lstatSync, mkdtempSync, readdirSync, readlinkSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { codeOf } from './records/errors.js';
import { sha256 } from './records/hash.js';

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

function processNamespace(): string {
  try {
    return readlinkSync('/proc/self/ns/pid');
  } catch {
    return '';
  }
}

/** Machines and containers may share a temporary folder, and an id says nothing of a process in another. */
function prefixFor(purpose: string): string {
  return `keepbench-${purpose}-${sha256(hostname() + processNamespace()).slice(0, 8)}-`;
}

function hasEnded(pid: number, lastWriteMs: number): boolean {
  // In a container every start may get the same id. What is newer than this process belongs to one of its threads.
  if (pid === process.pid) return lastWriteMs < Date.now() - process.uptime() * 1000;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

function abandonedFolders(purpose: string): string[] {
  const pattern = new RegExp(`^${prefixFor(purpose)}([1-9]\\d{0,8})-\\w{6}$`);
  return readdirSync(tmpdir()).flatMap((name) => {
    const pid = pattern.exec(name)?.[1];
    if (!pid) return [];
    const folder = join(tmpdir(), name);
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return [];
    return hasEnded(Number(pid), stats.mtimeMs) ? [folder] : [];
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
  return realpath(mkdtempSync(join(tmpdir(), `${prefixFor(purpose)}${process.pid}-`)));
}

export async function withScratchFolder<T>(purpose: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await newScratchFolder(purpose);
  try {
    return await use(folder);
  } finally {
    await removeFolder(folder);
  }
}
