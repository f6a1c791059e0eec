import { FIGURES } from '../../rig/boards/figures.js';
import type { Publication } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import { listRunIds, runKeys } from '../../rig/store/runs.js';
import type { Store } from '../../rig/store/store.js';
import { assembleHoldings } from './assemble.js';
import type { HeldRun, Holdings } from './holdings.js';
import type { IndexedRun } from './memory/run-index.js';
import { readPublishedRun, readStoredRun } from './read-run.js';
import { type OnUnreadable, RunShelf } from './run-shelf.js';

/** Pointers are only ever added, so their number tells whether a run has changed. */
async function countPointers(store: Store, run: Hash): Promise<number> {
  let pointers = 0;
  for (const prefix of [runKeys.slots(run), runKeys.findings(run)]) {
    for await (const _key of store.backend.list(prefix)) pointers++;
  }
  return pointers;
}

/** Says which of the runs already read are worth listing again. New runs are always read. */
export type Revisit = (run: HeldRun) => boolean;

/** Follows the store itself, unpublished and unfinished runs included. */
export function storedReader(
  store: Store,
  onUnreadable: OnUnreadable,
): (publication: Publication, revisit: Revisit) => Promise<Holdings> {
  const shelf = new RunShelf<IndexedRun>(onUnreadable);
  let holdings: Holdings | null = null;

  return async (publication, revisit) => {
    const figures = await FIGURES.load(FIGURES.newest);
    const listed = new Set(await listRunIds(store));
    const ids = [...new Set([...listed, ...publication.runs.keys()])];
    let changed = false;
    for (const id of ids) {
      const published = publication.runs.get(id) ?? null;
      const known = shelf.get(id)?.run;
      if (known && !revisit(known) && JSON.stringify(known.published) === JSON.stringify(published)) continue;
      const pointers = await countPointers(store, id);
      // A store may hold a published run's blobs and none of its pointers.
      const read = (): Promise<IndexedRun> =>
        published && pointers === 0
          ? readPublishedRun({ store, figures }, published)
          : readStoredRun({ store, figures }, id, published);
      changed = (await shelf.update(id, `${pointers} ${JSON.stringify(published)}`, read)) || changed;
    }
    const same =
      holdings?.publication === publication && holdings.runs.length + holdings.unreadable.length === ids.length;
    if (holdings && same && !changed) return holdings;

    const { read, unreadable } = shelf.sort(ids);
    holdings = assembleHoldings({ store, publication, figures, runs: read, unreadable, allows: () => true });
    return holdings;
  };
}
