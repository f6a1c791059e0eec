import type { Hash } from '../records/hash.js';
import type { Store } from '../store/store.js';
import { appendToLog, type SigningOptions } from './append.js';
import type { LogEntry } from './log/entry.js';
import { type Head, readStoredLog } from './log/heads.js';
import { loadLog } from './log/log.js';

export interface MendedForks {
  /** The checkpoints that the log now owns up to. */
  checkpoints: Hash[];
  /** What only the abandoned side said. It has to be published again. */
  lost: LogEntry[];
}

/** Records each fork in the log that stands, in public, so that publishing can go on. */
export async function mendForks(store: Store, options: SigningOptions = {}): Promise<MendedForks> {
  let mended: Head[] = [];
  await appendToLog(store, options, (_, forks) => {
    mended = forks;
    return forks.map(({ checkpoint }) => ({ action: 'fork', checkpoint }));
  });
  const kept = new Set((await readStoredLog(store)).log?.entries.map(({ id }) => id));
  const lost = new Map<Hash, LogEntry>();
  for (const fork of mended) {
    const side = await loadLog(store, fork.entry, await store.getBlob(fork.checkpoint));
    for (const { id, entry } of side.entries) if (!kept.has(id)) lost.set(id, entry);
  }
  return { checkpoints: mended.map(({ checkpoint }) => checkpoint), lost: [...lost.values()] };
}
