import { LINKS_FILE } from '../../rig/kinds/simulation/view/pins.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Catalogue, Standing } from '../artifacts/catalogue.js';
import type { Holdings } from './holdings.js';
import type { LiveHoldings } from './open.js';

export function standingOf({ runs, publication }: Holdings, hash: Hash): Standing {
  const withdrawal = publication.withdrawn.get(hash);
  if (withdrawal) return { state: 'withdrawn', reason: withdrawal.record.reason };
  const known = runs.map((run) => run.exhibits.artifacts.get(hash)).filter((files) => files !== undefined);
  // The oldest run that pinned its libraries decides, so that a later run does not change the view.
  const files = known.findLast((each) => each[LINKS_FILE]) ?? known[0];
  return files ? { state: 'public', files } : { state: 'unknown' };
}

/** Tells the artifact origin what it may serve. */
export function catalogueOf(holdings: LiveHoldings): Catalogue {
  return {
    artifact: async (hash) => standingOf(await holdings.current(), hash),
    async library(path) {
      const { runs, publication } = await holdings.current();
      const hash = runs.findLast((run) => run.exhibits.libraries.has(path))?.exhibits.libraries.get(path);
      return hash && !publication.withdrawn.has(hash) ? hash : null;
    },
  };
}
