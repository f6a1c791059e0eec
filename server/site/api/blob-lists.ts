import { reachableBlobs, rootsOf } from '../../../rig/publication/walk.js';
import type { Hash } from '../../../rig/records/hash.js';
import { LOG_BLOBS_PATH, runBlobsPath } from '../paths.js';
import { type Route, singleRoute } from '../route.js';
import { json } from './api.js';

/** With the log's three files, the blobs of these two lists, less those withdrawn, are a bundle. */
export interface RunBlobs {
  blobs: Hash[];
}

export interface LogBlobs extends RunBlobs {
  /** The number of entries that these lists are of. */
  size: number;
  withdrawn: Hash[];
}

const ofRun: Route = {
  path: runBlobsPath(':run'),
  paths: ({ runs }) => runs.flatMap(({ id, published }) => (published ? runBlobsPath(id) : [])),
  async render({ holdings, params }) {
    const published = holdings.run(params.run ?? '')?.published;
    if (!published) return null;
    const walk = (): Promise<Set<Hash>> => reachableBlobs(holdings.store, rootsOf(published));
    return json({ blobs: [...(await holdings.remember(`blobs of ${published.run}`, walk))].sort() } satisfies RunBlobs);
  },
};

const ofLog: Route = singleRoute(LOG_BLOBS_PATH, async ({ holdings: { publication, store } }) => {
  const { size, logBlobs, references, withdrawn } = publication;
  const blobs = [...new Set([...logBlobs, ...(await reachableBlobs(store, references))])].sort();
  return json({ size, blobs, withdrawn: [...withdrawn.keys()].sort() } satisfies LogBlobs);
});

export const blobListRoutes: Route[] = [ofRun, ofLog].map((route) => ({ ...route, since: '0.2.0' }));
