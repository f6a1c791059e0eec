import { isAbsolute } from 'node:path';
import pMap from 'p-map';
import type { HeldRun } from '../boards/indexed/held-run.js';
import { indexOf } from '../indexing/store-index.js';
import type { Hash } from '../records/hash.js';
import { addCounts } from '../report/rows.js';
import { shortfallOf } from '../store/recovery/counts.js';
import { READS_AT_ONCE } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { warnOfLostPointers } from './lost-pointers.js';

/** Tells runs that lost pointers from those that are only unfinished. A bucket is asked once for each state of a run. */
export async function warnOfShortRuns(store: Store, runs: readonly HeldRun[]): Promise<void> {
  const index = indexOf(store);
  const remembers = !isAbsolute(store.backend.location);
  const ifShort = async ({ id, report }: HeldRun): Promise<Hash[]> => {
    if (report.complete) return [];
    const [name, stamp] = [`whole ${id}`, JSON.stringify(addCounts(report.models))];
    if (remembers && index.read(name)?.stamp === stamp) return [];
    if (await shortfallOf(store, id)) return [id];
    if (remembers) index.write(name, stamp, null);
    return [];
  };
  await warnOfLostPointers(store, (await pMap(runs, ifShort, { concurrency: READS_AT_ONCE })).flat());
}
