import type { Hash } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { openCheckpoint, rootOfEntries } from './checkpoint.js';
import { brokenLog, decodeEntry, type LogEntry } from './entry.js';
import { parseVerifier, type Verifier } from './note.js';

export const MAX_ENTRIES = 200_000;

/** Where an archive gives out its log, under its root. */
export const LOG_PATHS = { entries: 'log/entries', key: 'log/key', checkpoint: 'log/checkpoint' } as const;

/** A log whose chain and signature have been checked. Whether its key is the right one is for the reader to say. */
export interface Log {
  verifier: Verifier;
  checkpoint: Buffer;
  entries: { id: Hash; entry: LogEntry }[];
}

/** Follows the chain back from the entry `head`, and checks that `checkpoint` signs exactly that chain. */
export async function loadLog(store: Store, head: Hash, checkpoint: Buffer): Promise<Log> {
  const entries: Log['entries'] = [];
  for (let id: Hash | null = head; id !== null; ) {
    if (entries.length >= MAX_ENTRIES) throw brokenLog(`it has more than ${MAX_ENTRIES} entries`);
    const entry = decodeEntry(await store.getBlob(id));
    entries.push({ id, entry });
    id = entry.previous;
  }
  entries.reverse();

  const verifier = parseVerifier(entries[0]?.entry.key ?? '');
  if (!verifier) throw brokenLog(`entry ${entries[0]?.id} holds no verifier key`);
  for (const [index, { id, entry }] of entries.entries()) {
    if (entry.index !== index) throw brokenLog(`entry ${id} is number ${index} of the chain but says ${entry.index}`);
    if (entry.key !== verifier.text) throw brokenLog(`entry ${id} names another key than the first entry`);
  }

  const signed = openCheckpoint(checkpoint, verifier);
  if (!signed) throw brokenLog(`${LOG_PATHS.checkpoint} is not signed by ${verifier.text}`);
  if (signed.size !== entries.length || !signed.root.equals(rootOfEntries(entries.map(({ id }) => id)))) {
    throw brokenLog(`${LOG_PATHS.checkpoint} does not sign the chain that ends in entry ${head}`);
  }
  return { verifier, checkpoint, entries };
}

/** In the order in which to write them: a reader who finds the new checkpoint then finds its entries too. */
export function filesOfLog(log: Log): Map<string, Buffer> {
  return new Map([
    [LOG_PATHS.entries, Buffer.from(log.entries.map(({ id }) => `${id}\n`).join(''))],
    [LOG_PATHS.key, Buffer.from(`${log.verifier.text}\n`)],
    [LOG_PATHS.checkpoint, log.checkpoint],
  ]);
}
