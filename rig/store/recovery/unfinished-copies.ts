// A copy writes content before pointers, so one that is cut short looks like a store that has lost its pointers.
import type { Hash } from '../../records/hash.js';
import type { Store } from '../store.js';

export const COPYING_PREFIX = 'private/copying/';
export const MIRROR = 'mirror';

const NOTE = Buffer.from('A copy into this store has begun, and has not finished.\n');
const ENDED = '.end';
const END_NOTE = Buffer.from('The copy has finished.\n');

export function beginCopy(to: Store, what: Hash | typeof MIRROR): Promise<void> {
  return to.backend.put(COPYING_PREFIX + what, NOTE);
}

export function endCopy(to: Store, what: Hash | typeof MIRROR): Promise<void> {
  // A key to a bucket may not allow deleting.
  return to.backend.remove(COPYING_PREFIX + what).catch(() => to.backend.put(COPYING_PREFIX + what + ENDED, END_NOTE));
}

/** Of the names under `COPYING_PREFIX`. */
export function unfinishedAmong(names: string[]): Set<string> {
  const all = new Set(names);
  return new Set(names.filter((name) => !name.endsWith(ENDED) && !all.has(name + ENDED)));
}
