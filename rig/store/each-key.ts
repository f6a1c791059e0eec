import pMap from 'p-map';
import { READS_AT_ONCE } from './slots.js';
import type { Store } from './store.js';

/** pMap keeps a result for each item; these workers keep nothing. */
export async function forEachKey(store: Store, prefix: string, visit: (key: string) => Promise<void>): Promise<void> {
  const keys = store.backend.list(prefix)[Symbol.asyncIterator]();
  const work = async (): Promise<void> => {
    for (let next = await keys.next(); !next.done; next = await keys.next()) await visit(next.value);
  };
  await pMap(Array.from({ length: READS_AT_ONCE }), work);
}
