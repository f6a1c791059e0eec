import { FIGURES } from '../../rig/boards/figures.js';
import { type IndexedRun, lastStamps, storedRun } from '../../rig/boards/indexed/indexed-run.js';
import {
  type Listing,
  listStamps,
  NO_POINTERS,
  type Stamps,
  stampsOf,
} from '../../rig/boards/indexed/pointer-stamps.js';
import type { OnUnreadable } from '../../rig/boards/indexed/stored-runs.js';
import { Progress } from '../../rig/indexing/progress.js';
import type { StoreIndex } from '../../rig/indexing/store-index.js';
import type { Publication } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import { assembleHoldings } from './assemble.js';
import type { Holdings } from './holdings.js';
import { RunShelf } from './run-shelf.js';

interface Listed<Value> {
  /** When the listing began, by `performance.now`. */
  at: number;
  found: Value;
}

/** Follows the store itself, unpublished and unfinished runs included. Listing and reading are steps of their own. */
export class StoredReader {
  private readonly shelf: RunShelf<IndexedRun>;
  private everyRun: Listed<Map<Hash, Stamps>> | null = null;
  private readonly singleRuns = new Map<Hash, Listed<Stamps>>();
  private holdings: Holdings | null = null;
  /** No change before this is missing from the last holdings. Null while some rest on an earlier process's listing. */
  checkedAt: Date | null = null;

  constructor(
    private readonly store: Store,
    private readonly index: StoreIndex,
    onUnreadable: OnUnreadable,
    private readonly lag?: Holdings['lag'],
  ) {
    this.shelf = new RunShelf(onUnreadable);
  }

  async listAll(giveWay?: Listing['giveWay']): Promise<void> {
    const at = performance.now();
    const found = await listStamps(this.store, { giveWay });
    if (at >= (this.everyRun?.at ?? 0)) this.everyRun = { at, found };
  }

  async listRun(id: Hash): Promise<Stamps> {
    const at = performance.now();
    const found = await stampsOf(this.store, id);
    this.singleRuns.set(id, { at, found });
    return found;
  }

  /** The holdings as the listings so far have them. `listed` are the runs that the store has now. */
  async read(publication: Publication, listed: Hash[]): Promise<Holdings> {
    const { store, index, shelf, holdings, lag } = this;
    const ids = [...new Set([...listed, ...publication.runs.keys()])];
    const progress = holdings ? undefined : new Progress(store.backend.location, ids.length);
    let oldest = performance.now();
    let changed = false;
    for (const id of ids) {
      progress?.nextRun();
      const { at, found: stamps } = await this.latestListing(id);
      oldest = Math.min(oldest, at);
      const stamp = JSON.stringify([stamps, publication.runs.get(id), publication.retirements.get(id)?.id]);
      const read = (before?: IndexedRun): Promise<IndexedRun> =>
        storedRun({ store, index, publication, progress }, id, stamps, before);
      changed = (await shelf.update(id, stamp, read)) || changed;
    }
    const figures = await FIGURES.load(FIGURES.newest);
    this.checkedAt = oldest < 0 ? null : new Date(Date.now() - (performance.now() - oldest));
    const same =
      holdings?.publication === publication && holdings.runs.length + holdings.unreadable.length === ids.length;
    if (holdings && same && !changed) return holdings;

    const { read: runs, unreadable } = shelf.sort(ids);
    this.holdings = assembleHoldings({ store, publication, figures, runs, unreadable, lag, allows: async () => true });
    return this.holdings;
  }

  private async latestListing(id: Hash): Promise<Listed<Stamps>> {
    const { everyRun } = this;
    const single = this.singleRuns.get(id);
    if (single && single.at >= (everyRun?.at ?? -1)) return single;
    const inAll = everyRun?.found.get(id);
    // A run that is new to us may be newer than the listing too.
    if (everyRun && (inAll || single)) return { at: everyRun.at, found: inAll ?? NO_POINTERS };
    const last = everyRun ? null : lastStamps(this.index, id);
    if (last) this.singleRuns.set(id, { at: -1, found: last });
    else await this.listRun(id);
    return this.singleRuns.get(id) as Listed<Stamps>;
  }
}
