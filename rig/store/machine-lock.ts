// A lock is a listening socket. Unlike a file of a process id, it dies with its process, however that ends.
import { once } from 'node:events';
import { realpathSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../records/errors.js';
import { sha256 } from '../records/hash.js';

/** Releases of Node differ in how they pad a shorter abstract name. */
const ABSTRACT_NAME_BYTES = 108;
const POLL_MS = 100;

/** `unavailable` where the system allows no such socket. */
export type Lock = { release(): void } | 'taken' | 'unavailable';

/** No address depends on the environment, in which two processes may differ. Only the last kind is a file. */
function addressOf(name: string): string {
  const id = `keepbench-${sha256(name).slice(0, 32)}`;
  if (process.platform === 'linux') return `\0${id}`.padEnd(ABSTRACT_NAME_BYTES, '-');
  return process.platform === 'win32' ? `\\\\.\\pipe\\${id}` : `/tmp/${id}`;
}

async function listenAt(path: string): Promise<Lock> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen({ path, exclusive: true }), 'listening');
    return { release: () => void server.close() };
  } catch (error) {
    return codeOf(error) === 'EADDRINUSE' ? 'taken' : 'unavailable';
  }
}

async function isAbandoned(path: string): Promise<boolean> {
  const socket = connect(path);
  const failure = await once(socket, 'connect').catch((error: unknown) => error);
  socket.destroy();
  return codeOf(failure) === 'ECONNREFUSED';
}

export async function lockAt(address: string): Promise<Lock> {
  const lock = await listenAt(address);
  if (lock !== 'taken' || !address.startsWith('/') || !(await isAbandoned(address))) return lock;
  rmSync(address, { force: true });
  return listenAt(address);
}

export function tryLock(name: string): Promise<Lock> {
  return lockAt(addressOf(name));
}

/** One name for a folder however it is reached, before it exists too. */
function truePath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(truePath(dirname(path)), basename(path));
  }
}

/** Does `work` once no other process on this machine holds `folder`. `onWait` is called once, if one does. */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const name = `folder ${truePath(resolve(folder))}`;
  let lock = await tryLock(name);
  if (lock === 'taken') onWait?.();
  while (lock === 'taken') lock = await sleep(POLL_MS).then(() => tryLock(name));
  try {
    return await work();
  } finally {
    if (lock !== 'unavailable') lock.release();
  }
}
