// A claim is a key in the store, so every path to the store leads to it. Its name ends in that of a lock which its
// process holds, so whoever is on the same machine can tell whether that process still lives.
import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { sha256 } from '../records/hash.js';
import { tryLock } from './machine-lock.js';
import type { Store } from './store.js';

export interface Rival {
  /** What its holder said of its work. */
  label: string;
  /** True for a living process on this machine. Of any other, nothing is known. */
  isHere: boolean;
}

const CLAIM = /^(.*)-([0-9a-f]{16})\.([0-9a-f]{16})$/;
const randomId = (): string => randomBytes(8).toString('hex');

/** The same for just those processes that see each other's locks: a container with a network of its own does not. */
function machineId(): string {
  if (process.platform !== 'linux') return sha256(hostname()).slice(0, 16);
  try {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
    return sha256(hostname() + boot + readlinkSync('/proc/self/ns/net')).slice(0, 16);
  } catch {
    return randomId();
  }
}

/** A key to a bucket may not allow deleting. A claim that stays is only what a crash leaves. */
function discard(store: Store, key: string): Promise<void> {
  return store.backend.remove(key).catch(() => {});
}

async function rivalsOf(store: Store, prefix: string, own: string, machine: string): Promise<Rival[]> {
  const rivals: Rival[] = [];
  for (const name of await store.names(prefix)) {
    if (name === own) continue;
    const [, label = name, itsMachine, holder] = CLAIM.exec(name) ?? [];
    const lock = holder ? await tryLock(holder) : 'unavailable';
    if (typeof lock === 'object') lock.release();
    if (typeof lock === 'object' && itsMachine === machine) await discard(store, prefix + name);
    else rivals.push({ label, isHere: lock === 'taken' });
  }
  return rivals;
}

/**
 * Holds a claim under `prefix` during `work`, which is told of the others there. Each writes its claim and then lists,
 * so of two rivals at least one sees the other. Claims whose holders are known to be dead are removed.
 */
export async function withClaimAmong<T>(
  store: Store,
  prefix: string,
  label: string,
  work: (rivals: Rival[]) => Promise<T>,
): Promise<T> {
  const holder = randomId();
  const lock = await tryLock(holder);
  const machine = typeof lock === 'object' ? machineId() : randomId();
  const own = `${label}-${machine}.${holder}`;
  try {
    await store.point(prefix + own);
    return await work(await rivalsOf(store, prefix, own, machine));
  } finally {
    await discard(store, prefix + own);
    if (typeof lock === 'object') lock.release();
  }
}
