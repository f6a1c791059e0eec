import pMap from 'p-map';
import { type Hash, shortId } from '../records/hash.js';
import { shortfallOf } from '../store/recovery/counts.js';
import { lostPointersError } from '../store/recovery/guards.js';
import { READS_AT_ONCE } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { say } from './output.js';

/** A run whose slots have lost pointers looks unfinished. It takes a read and a listing for each run given. */
export async function warnOfLostPointers(store: Store, unfinished: Hash[]): Promise<void> {
  const shortfalls = await pMap(unfinished, (run) => shortfallOf(store, run), { concurrency: READS_AT_ONCE });
  for (const run of unfinished.filter((_, index) => shortfalls[index])) {
    const { message, fix } = lostPointersError(store, `pointers of run ${shortId(run)}, whose figures are incomplete`);
    say(`Warning: ${message} ${fix}`);
  }
}
