import type { StoreIndex } from '../../indexing/store-index.js';
import { listHeads } from '../../publication/log/heads.js';
import { LOG_PATHS } from '../../publication/log/log.js';
import { vanishedHeads } from '../../publication/log/witness.js';
import type { Publication } from '../../publication/publication.js';
import { readPublication } from '../../publication/read-publication.js';
import { sha256 } from '../../records/hash.js';
import type { Store } from '../../store/store.js';

const NAME = 'publication';

const lastRead = new WeakMap<StoreIndex, { stamp: string; value: Publication }>();

function stampOf({ logFiles }: Publication): string {
  const checkpoint = logFiles.get(LOG_PATHS.checkpoint);
  return checkpoint ? sha256(checkpoint) : '';
}

/**
 * As `readPublication`, for those who sign nothing. The log's head is always asked of the store, so a withdrawal is never
 * missed; its entries are read only when it has moved.
 */
export async function indexedPublication(store: Store, index: StoreIndex): Promise<Publication> {
  const heads = await listHeads(store);
  const stamp = heads.at(-1)?.checkpoint ?? '';
  const last = lastRead.get(index);
  if (last?.stamp === stamp) return last.value;
  let entry = stamp ? index.read<Publication>(NAME) : null;
  // A store that has lost its newest head looks like the log that was indexed before it, and must be refused all the same.
  if (entry?.stamp !== stamp || (await vanishedHeads(store, heads)).length > 0) {
    const value = await readPublication(store);
    entry = { stamp: stampOf(value), value };
    if (entry.stamp) index.write(NAME, entry.stamp, value);
  }
  lastRead.set(index, entry);
  return entry.value;
}
