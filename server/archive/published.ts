import type { Publication } from '../../rig/audit/publication.js';
import { reachableBlobs, rootsOf } from '../../rig/audit/walk.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import type { Archive, ArchivedRun } from './archive.js';
import { assembleArchive } from './assemble.js';
import { readPublishedRun } from './read-run.js';
import { type OnUnreadable, RunShelf } from './run-shelf.js';

/** Follows the log. Each call gives the archive for a publication, and reads only the runs that changed. */
export function publishedReader(store: Store, onUnreadable: OnUnreadable): (now: Publication) => Promise<Archive> {
  const shelf = new RunShelf<{ run: ArchivedRun; blobs: Set<Hash> }>(onUnreadable);
  let archive: Archive | null = null;

  return async (publication) => {
    if (archive?.publication === publication && archive.unreadable.length === 0) return archive;
    let changed = false;
    for (const published of publication.runs.values()) {
      const updated = await shelf.update(published.run, JSON.stringify(published), async () => ({
        run: await readPublishedRun(store, published),
        blobs: await reachableBlobs(store, rootsOf(published)),
      }));
      changed ||= updated;
    }
    if (archive?.publication === publication && !changed) return archive;

    const { read, unreadable } = shelf.sort([...publication.runs.keys()]);
    const open = [new Set(publication.logBlobs), ...read.map(({ blobs }) => blobs)];
    const allows = (hash: Hash): boolean => open.some((blobs) => blobs.has(hash));
    archive = assembleArchive({ store, publication, runs: read.map(({ run }) => run), unreadable, allows });
    return archive;
  };
}

/** The public archive, whole: a run that cannot be read is an error. */
export function publishedArchive(store: Store, publication: Publication): Promise<Archive> {
  return publishedReader(store, (_run, error) => {
    throw error;
  })(publication);
}
