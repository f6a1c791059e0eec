import { FIGURES } from '../../rig/boards/figures.js';
import { type IndexedRun, publishedRun } from '../../rig/boards/indexed/indexed-run.js';
import type { OnUnreadable } from '../../rig/boards/indexed/stored-runs.js';
import { Progress } from '../../rig/indexing/progress.js';
import { StoreIndex } from '../../rig/indexing/store-index.js';
import type { Publication } from '../../rig/publication/publication.js';
import { publishedRetirement } from '../../rig/publication/retirement.js';
import { reachableBlobs } from '../../rig/publication/walk.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import { assembleHoldings } from './assemble.js';
import type { Holdings } from './holdings.js';
import { finderIn } from './indexed/exhibits.js';
import { RunShelf } from './run-shelf.js';

/** Follows the log. Each call gives the holdings for a publication, and reads only the runs that changed. */
export function publishedReader(
  store: Store,
  index: StoreIndex,
  onUnreadable: OnUnreadable,
): (now: Publication) => Promise<Holdings> {
  const shelf = new RunShelf<IndexedRun>(onUnreadable);
  let holdings: Holdings | null = null;

  return async (publication) => {
    if (holdings?.publication === publication && holdings.unreadable.length === 0) return holdings;
    const version = FIGURES.in(publication.versions);
    const figures = await FIGURES.load(version);
    const progress = index.database ? new Progress(store.backend.location, publication.runs.size) : undefined;
    let changed = false;
    for (const published of publication.runs.values()) {
      progress?.nextRun();
      const stamp = JSON.stringify([version, published, publishedRetirement(publication, published.run)]);
      const read = (before?: IndexedRun): Promise<IndexedRun> =>
        publishedRun({ store, index, publication, progress }, published, before);
      changed = (await shelf.update(published.run, stamp, read)) || changed;
    }
    if (holdings?.publication === publication && !changed) return holdings;

    const { read: runs, unreadable } = shelf.sort([...publication.runs.keys()]);
    const ofTheLog = new Set([...publication.logBlobs, ...(await reachableBlobs(store, publication.references))]);
    const isOfARun = finderIn(runs.map(({ draws }) => draws).reverse(), 'blobs');
    const allows = async (hash: Hash): Promise<boolean> => ofTheLog.has(hash) || isOfARun(hash);
    holdings = assembleHoldings({ store, publication, figures, runs, unreadable, allows });
    return holdings;
  };
}

/** The public holdings, whole: a run that cannot be read is an error. With no `index`, every record is read. */
export function publishedHoldings(store: Store, publication: Publication, index = new StoreIndex()): Promise<Holdings> {
  return publishedReader(store, index, (_run, error) => {
    throw error;
  })(publication);
}
