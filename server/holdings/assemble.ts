import type { Publication } from '../../rig/publication/publication.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Backend } from '../../rig/store/backend.js';
import { BLOB_PREFIX, Store } from '../../rig/store/store.js';
import type { HeldRun, Holdings } from './holdings.js';

const KEYS_REMEMBERED = 256;

export interface HoldingsParts {
  store: Store;
  publication: Publication;
  runs: HeldRun[];
  unreadable: Hash[];
  /** Whether readers may have a blob, withdrawals aside. */
  allows(hash: Hash): boolean;
}

/** Pages and `/blobs/` read through this, so that a slip in one of them cannot give out what is private. */
function guardedBackend({ store: { backend }, publication, allows }: HoldingsParts): Backend {
  const isOpen = (key: string): boolean => {
    if (!key.startsWith(BLOB_PREFIX)) return false;
    const hash = key.slice(BLOB_PREFIX.length);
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
    get: async (key) => (isOpen(key) ? backend.get(key) : null),
    has: async (key) => isOpen(key) && backend.has(key),
    put: refuse,
    list: refuse,
    remove: refuse,
    close: () => {},
  };
}

function recentValues(): Holdings['remember'] {
  const values = new Map<string, unknown>();
  return <Value>(key: string, compute: () => Value): Value => {
    const value = values.has(key) ? (values.get(key) as Value) : compute();
    // A failed read must be tried again by the next reader.
    if (value instanceof Promise && !values.has(key)) value.catch(() => values.delete(key));
    values.delete(key);
    values.set(key, value);
    if (values.size > KEYS_REMEMBERED) values.delete(values.keys().next().value ?? key);
    return value;
  };
}

function newestFirst(a: HeldRun, b: HeldRun): number {
  return Date.parse(b.plan.createdAt) - Date.parse(a.plan.createdAt) || (a.id < b.id ? -1 : 1);
}

export function assembleHoldings(parts: HoldingsParts): Holdings {
  const byId = new Map(parts.runs.map((run) => [run.id, run]));
  return {
    runs: parts.runs.toSorted(newestFirst),
    unreadable: parts.unreadable,
    publication: parts.publication,
    store: new Store(guardedBackend(parts)),
    run: (id) => byId.get(id),
    remember: recentValues(),
  };
}
