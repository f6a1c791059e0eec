import { SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { shortBundle } from '../../rig/publication/bundle.js';
import { entriesAbout, firstReleasesRuns, withdrawnFrom } from '../../rig/publication/excerpt/entries-about.js';
import { listHeads } from '../../rig/publication/log/heads.js';
import { LOG_PATHS, loadLog } from '../../rig/publication/log/log.js';
import type { Store } from '../../rig/store/store.js';
import type { Holdings } from '../holdings/holdings.js';
import { bundlePath } from '../site/paths.js';
import { lasting } from '../site/questions.js';
import type { Parts } from './parts.js';

const withdrawnOf = lasting('withdrawn of run', async (holdings, id: string) => {
  const published = holdings.run(id)?.published;
  return published ? withdrawnFrom(holdings.store, holdings.publication.withdrawn, published) : [];
});

/**
 * The bundles whose addresses the first release gave out. Each has the earliest checkpoint that covers its entries, so
 * it changes only with its run. Any other run's bundle is put together by its reader, from the blobs.
 */
export async function writeFirstBundles(parts: Parts, store: Store, holdings: Holdings): Promise<void> {
  const { publication } = holdings;
  const newest = String(publication.logFiles.get(LOG_PATHS.entries)).slice(-65, -1);
  const checkpoint = publication.logFiles.get(LOG_PATHS.checkpoint);
  if (!checkpoint) return;
  const log = await loadLog(store, newest, checkpoint);
  const runs = firstReleasesRuns(log);
  if (runs.size === 0) return;
  const heads = (await listHeads(store)).filter(({ size, entry }) => log.entries[size - 1]?.id === entry);
  const about = entriesAbout(log, publication);

  for (const run of runs) {
    const chosen = about(run, await withdrawnOf(holdings, run));
    const head = heads.find(({ size }) => size > (chosen.at(-1)?.entry.index ?? 0));
    const name = ['bundle', run, head?.checkpoint ?? newest, ...chosen.map(({ id }) => id)].join(' ');
    await parts.update(name, async (_, put) => {
      const covered = head
        ? { ...log, entries: log.entries.slice(0, head.size), checkpoint: await store.getBlob(head.checkpoint) }
        : log;
      await put(SITE_FOLDER + bundlePath(run), shortBundle(store, covered, chosen, run));
    });
  }
}
