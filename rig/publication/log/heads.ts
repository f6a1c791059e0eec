// In a store, each checkpoint ever signed has a pointer of its own. Nothing is overwritten, so a fork leaves both sides.

import type { Hash } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { isUnderstood } from './entry.js';
import { type Log, loadLog } from './log.js';

export const HEADS_PREFIX = 'log/heads/';

const HEAD_NAME = /^(\d{10})-([0-9a-f]{64})-([0-9a-f]{64})$/;

export interface Head {
  size: number;
  entry: Hash;
  checkpoint: Hash;
}

export interface StoredLog {
  /** The longest chain; null before the first publication. */
  log: Log | null;
  /** Signed checkpoints that `log` neither extends nor owns up to. */
  forks: Head[];
}

/** Shortest first. */
export async function listHeads(store: Store): Promise<Head[]> {
  return (await store.names(HEADS_PREFIX)).flatMap((name) => {
    const [, size, entry, checkpoint] = HEAD_NAME.exec(name) ?? [];
    return entry && checkpoint ? [{ size: Number(size), entry, checkpoint }] : [];
  });
}

/** The write that makes entries count. Their blobs must be in the store already. */
export async function addHead(store: Store, ids: Hash[], checkpoint: Buffer): Promise<void> {
  const size = String(ids.length).padStart(10, '0');
  await store.point(`${HEADS_PREFIX}${size}-${ids.at(-1)}-${await store.putBlob(checkpoint)}`);
}

export async function readStoredLog(store: Store, listed?: Head[]): Promise<StoredLog> {
  const heads = listed ?? (await listHeads(store));
  const longest = heads.at(-1);
  if (!longest) return { log: null, forks: [] };
  const log = await loadLog(store, longest.entry, await store.getBlob(longest.checkpoint));
  const owned = new Set(
    log.entries.map(({ entry }) => (isUnderstood(entry) && entry.action === 'fork' ? entry.checkpoint : null)),
  );
  const forks = heads.filter((head) => log.entries[head.size - 1]?.id !== head.entry && !owned.has(head.checkpoint));
  return { log, forks };
}

export function describeFork(fork: Head): string {
  return `The publication log has forked: checkpoint ${fork.checkpoint} signs an entry ${fork.size - 1} that is not the log's.`;
}
