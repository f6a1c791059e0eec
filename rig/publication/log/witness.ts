// A head is an empty file, and without the newest the log would seem to end earlier: withdrawals would be undone, and
// the next entry would fork it. So the newest head is also noted elsewhere, in a file that is not empty.
import type { KeepbenchError } from '../../records/errors.js';
import { lostPointersError } from '../../store/recovery/guards.js';
import type { Store } from '../../store/store.js';
import { HEADS_PREFIX, type Head, headNamed, nameOfHead } from './head-names.js';

const WITNESS_PREFIX = 'private/heads/';
const NO_LOG = 'none';
const NOTE = Buffer.from(`This was the newest key in ${HEADS_PREFIX}.\n`);

const nameOf = (head: Head | undefined): string => (head ? nameOfHead(head) : NO_LOG);

/** Follows the head's own pointer. With no head, it notes that the store is known to have no log. */
export async function witnessHead(store: Store, head: Head | undefined): Promise<void> {
  await store.backend.put(WITNESS_PREFIX + nameOf(head), NOTE);
  for (const name of await store.names(WITNESS_PREFIX)) {
    if ((headNamed(name)?.size ?? 0) >= (head?.size ?? 0)) continue;
    // A mirror's key may not allow deleting, and an earlier note is still true.
    await store.backend.remove(WITNESS_PREFIX + name).catch(() => {});
  }
}

export function isWitnessed(store: Store, head: Head | undefined): Promise<boolean> {
  return store.backend.has(WITNESS_PREFIX + nameOf(head));
}

/** The heads that were noted and have no pointer. */
export async function vanishedHeads(store: Store, listed: Head[]): Promise<Head[]> {
  const vanished: Head[] = [];
  for (const name of await store.names(WITNESS_PREFIX)) {
    const head = headNamed(name);
    if (!head || listed.some(({ checkpoint }) => checkpoint === head.checkpoint)) continue;
    // A publisher may have added it since the listing.
    if (!(await store.backend.has(HEADS_PREFIX + name))) vanished.push(head);
  }
  return vanished;
}

export function lostHeadError(store: Store, { size }: Head): KeepbenchError {
  return lostPointersError(store, `the pointer in ${HEADS_PREFIX} that makes entry ${size - 1} part of its signed log`);
}
