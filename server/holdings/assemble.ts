import { LRUCache } from 'lru-cache';
import type { Figures } from '../../rig/boards/figures.js';
import type { IndexedRun } from '../../rig/boards/indexed/indexed-run.js';
import { newestFirst } from '../../rig/boards/indexed/stored-runs.js';
import type { Publication } from '../../rig/publication/publication.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Backend } from '../../rig/store/backend.js';
import { blobAt } from '../../rig/store/blob-forms.js';
import { Store } from '../../rig/store/store.js';
import type { Holdings } from './holdings.js';
import { drawQueries } from './indexed/draws.js';
import { exhibitQueries } from './indexed/exhibits.js';

const KEYS_REMEMBERED = 256;

export interface HoldingsParts {
  store: Store;
  publication: Publication;
  figures: Figures;
  runs: IndexedRun[];
  unreadable: Hash[];
  /** Whether readers may have a blob, withdrawals aside. */
  allows(hash: Hash): Promise<boolean>;
  lag?: Holdings['lag'];
}

/** Pages and `/blobs/` read through this, so that a slip in one of them cannot give out what is private. */
function guardedBackend({ store: { backend }, publication, allows }: HoldingsParts): Backend {
  const isOpen = async (key: string): Promise<boolean> => {
    const hash = blobAt(key)?.hash;
    if (!hash) return false;
    const withdrawal = publication.withdrawn.get(hash)?.record;
    if (!withdrawal) return allows(hash);
    const message = `This was withdrawn on ${withdrawal.date.slice(0, 10)}: ${withdrawal.reason}`;
    throw new KeepbenchError('withdrawn', message, 'The corrections page lists every withdrawal.');
  };
  const refuse = (): never => {
    throw new Error('A page may only read blobs by their hash.');
  };
  return {
    location: backend.location,
    get: async (key) => ((await isOpen(key)) ? backend.get(key) : null),
    has: async (key) => (await isOpen(key)) && backend.has(key),
    put: refuse,
    list: refuse,
    remove: refuse,
    close: () => {},
  };
}

function rememberer(): Holdings['remember'] {
  const cache = new LRUCache<string, { value: unknown }>({ max: KEYS_REMEMBERED });
  return <Value>(key: string, compute: () => Value): Value => {
    const known = cache.get(key);
    if (known) return known.value as Value;
    const value = compute();
    // A failed read must be tried again by the next reader.
    if (value instanceof Promise) value.catch(() => cache.delete(key));
    cache.set(key, { value });
    return value;
  };
}

export function assembleHoldings(parts: HoldingsParts): Holdings {
  const indexed = parts.runs.toSorted(newestFirst);
  const byId = new Map(indexed.map(({ run }) => [run.id, run]));
  const holdings: Holdings = {
    runs: [...byId.values()],
    figures: parts.figures,
    draws: drawQueries(indexed, () => holdings, parts.store),
    exhibits: exhibitQueries(indexed.map(({ draws }) => draws)),
    unreadable: parts.unreadable,
    publication: parts.publication,
    store: new Store(guardedBackend(parts)),
    lag: parts.lag,
    run: (id) => byId.get(id),
    remember: rememberer(),
  };
  return holdings;
}
