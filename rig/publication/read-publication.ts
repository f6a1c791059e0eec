import type { Hash } from '../records/hash.js';
import type { Store } from '../store/store.js';
import { foldLog } from './fold-log.js';
import { listHeads, readStoredLog } from './log/heads.js';
import { lostHeadError, vanishedHeads } from './log/witness.js';
import type { Publication } from './publication.js';

const lastRead = new WeakMap<Store, { checkpoint: Hash | undefined; publication: Publication }>();

/** What the store has published. While the log stands still, this lists one folder and returns the same object. */
export async function readPublication(store: Store): Promise<Publication> {
  const heads = await listHeads(store);
  const checkpoint = heads.at(-1)?.checkpoint;
  const last = lastRead.get(store);
  if (last && last.checkpoint === checkpoint) return last.publication;
  const [vanished] = await vanishedHeads(store, heads);
  if (vanished) throw lostHeadError(store, vanished);
  const publication = await foldLog(store, (await readStoredLog(store, heads)).log);
  lastRead.set(store, { checkpoint, publication });
  return publication;
}
