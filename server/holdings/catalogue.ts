import { REPLAYED } from '../../rig/boards/indexed/exhibits.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Catalogue, Standing } from '../artifacts/catalogue.js';
import type { Holdings } from './holdings.js';
import type { LiveHoldings } from './open.js';

export async function standingOf({ exhibits, publication }: Holdings, hash: Hash): Promise<Standing> {
  const files = await exhibits.artifact(hash);
  const withdrawal = publication.withdrawn.get(hash) ?? publication.withdrawn.get(files?.[REPLAYED] ?? '');
  if (withdrawal) return { state: 'withdrawn', reason: withdrawal.record.reason };
  return files ? { state: 'public', files } : { state: 'unknown' };
}

/** Tells the artifact origin what it may serve. */
export function catalogueOf(holdings: LiveHoldings): Catalogue {
  return {
    artifact: async (hash) => standingOf(await holdings.current(), hash),
    async library(path) {
      const { exhibits, publication } = await holdings.current();
      const hash = await exhibits.library(path);
      return hash && !publication.withdrawn.has(hash) ? hash : null;
    },
  };
}
