import { type Hash, isHash } from '../records/hash.js';
import { runKeys } from '../store/runs.js';
import type { Store } from '../store/store.js';
import type { Publication, PublishedCorrection } from './publication.js';
import { readPublication } from './read-publication.js';

/** When and why a run was taken out of the boards. */
export interface Retirement {
  date: string;
  reason: string;
}

function retirementIn(word: PublishedCorrection | undefined): Retirement | null {
  return word?.record.retired ? { date: word.record.date, reason: word.record.reason } : null;
}

/** What readers are told. Null when the run counts. */
export function publishedRetirement(publication: Publication, run: Hash): Retirement | null {
  return retirementIn(publication.retirements.get(run));
}

/** The newest record that retires the run or brings it back, whether it is in the log or was made in private. */
export async function lastWordOn(
  store: Store,
  publication: Publication,
  run: Hash,
): Promise<PublishedCorrection | undefined> {
  let last = publication.retirements.get(run);
  for (const id of (await store.names(runKeys.retirements(run))).filter(isHash)) {
    const record = await store.getRecord(id, 'correction');
    if (!last || Date.parse(record.date) > Date.parse(last.record.date)) last = { id, record };
  }
  return last;
}

/** What the owner sees. Null when the run counts. */
export async function storedRetirement(store: Store, publication: Publication, run: Hash): Promise<Retirement | null> {
  return retirementIn(await lastWordOn(store, publication, run));
}

/** The log stays behind when a run is copied, so the copy is given the last word as a private record. */
export async function copyRetirement(from: Store, to: Store, run: Hash): Promise<void> {
  const word = await lastWordOn(from, await readPublication(from), run);
  if (word) await to.point(runKeys.retirements(run) + (await to.putRecord(word.record)));
}
