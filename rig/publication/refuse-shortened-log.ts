import { indexOf } from '../indexing/store-index.js';
import { Census } from '../store/recovery/census.js';
import { MIRROR } from '../store/recovery/unfinished-copies.js';
import type { Store } from '../store/store.js';
import { foldLog } from './fold-log.js';
import { listHeads, readStoredLog } from './log/heads.js';
import { findLostHeads } from './log/lost-heads.js';
import { isWitnessed, lostHeadError } from './log/witness.js';

const NAME = 'last head';

/**
 * Before the log's content is given out. A store that 0.1.0 last added to has no witness, and without its newest head
 * a withdrawal would be undone. So its blobs are searched for a later checkpoint, once for each state of the log.
 */
export async function refuseShortenedLog(store: Store): Promise<void> {
  const listed = await listHeads(store);
  const newest = listed.at(-1);
  const [index, stamp] = [indexOf(store), newest?.checkpoint ?? ''];
  if (index.read(NAME)?.stamp === stamp) return;
  if (await isWitnessed(store, newest)) return index.write(NAME, stamp, null);

  const { log } = await readStoredLog(store, listed);
  const strays = await Census.take(store);
  const found = await findLostHeads(store, strays, log);
  const lost = found.heads.findLast(({ size }) => size > (newest?.size ?? 0));
  if (!lost) return index.write(NAME, stamp, null);
  // A publisher has added it meanwhile.
  if ((await listHeads(store)).length > listed.length) return;

  // A crash before the pointer leaves the same, and then the shorter log stands, unless it shows what it should not.
  const mayBeCrash = strays.traces.isSigning || strays.traces.copying.has(MIRROR);
  const [shorter, longer] = [await foldLog(store, log), await foldLog(store, found.log)];
  if (!mayBeCrash || longer.withdrawn.size > shorter.withdrawn.size) throw lostHeadError(store, lost);
}
