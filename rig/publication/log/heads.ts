// In a store, each checkpoint ever signed has a pointer of its own. Nothing is overwritten, so a fork leaves both sides.

import type { Hash } from '../../records/hash.js';
import { plainForm } from '../../store/blob-forms.js';
import type { Store } from '../../store/store.js';
import { isUnderstood } from './entry.js';
import { HEADS_PREFIX, type Head, headNamed, nameOfHead } from './head-names.js';
import { type Log, loadLog } from './log.js';
import { witnessHead } from './witness.js';

export { HEADS_PREFIX, type Head };

export interface StoredLog {
  /** The longest chain; null before the first publication. */
  log: Log | null;
  /** Signed checkpoints that `log` neither extends nor owns up to. */
  forks: Head[];
}

/** Shortest first. */
export async function listHeads(store: Store): Promise<Head[]> {
  return (await store.names(HEADS_PREFIX)).flatMap((name) => headNamed(name) ?? []);
}

/** The write that makes entries count. Their blobs must be in the store already. */
export async function addHead(store: Store, ids: Hash[], checkpoint: Buffer): Promise<void> {
  const head = { size: ids.length, entry: ids.at(-1) ?? '', checkpoint: await store.putStored(plainForm(checkpoint)) };
  await store.point(HEADS_PREFIX + nameOfHead(head));
  await witnessHead(store, head);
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
