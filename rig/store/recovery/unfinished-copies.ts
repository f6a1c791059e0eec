// A copy writes content before pointers, so one that is cut short looks like a store that has lost its pointers.
import type { Hash } from '../../records/hash.js';
import type { Store } from '../store.js';

export const COPYING_PREFIX = 'private/copying/';
export const MIRROR = 'mirror';

const NOTE = Buffer.from('A copy into this store has begun, and has not finished.\n');

export function beginCopy(to: Store, what: Hash | typeof MIRROR): Promise<void> {
  return to.backend.put(COPYING_PREFIX + what, NOTE);
}

export function endCopy(to: Store, what: Hash | typeof MIRROR): Promise<void> {
  return to.backend.remove(COPYING_PREFIX + what);
}
