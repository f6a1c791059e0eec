import { pMapIterable } from 'p-map';
import { VERSION } from '../../package-files.js';
import type { Publication, PublishedRun } from '../../publication/publication.js';
import type { Hash } from '../../records/hash.js';
import type { PlanRecord } from '../../records/plan.js';
import type { SlotEntry, SnapshotRecord } from '../../records/snapshot.js';
import { type FilledSlot, READS_AT_ONCE } from '../../store/slots.js';
import { readEntry, snapshotEntries } from '../../store/snapshots.js';
import type { Store } from '../../store/store.js';
import type { Ledger } from '../ledger.js';

/** One published run, as the checks see it. */
export interface Subject {
  store: Store;
  publication: Publication;
  published: PublishedRun;
  run: Hash;
  plan: PlanRecord;
  /** The snapshot that stands; null while only the plan is published. */
  snapshot: SnapshotRecord | null;
}

export async function readSubject(store: Store, publication: Publication, published: PublishedRun): Promise<Subject> {
  const standing = published.snapshots.at(-1);
  const plan = await store.getRecord(published.run, 'plan');
  const snapshot = standing ? await store.getRecord(standing.snapshot, 'run') : null;
  return { store, publication, published, run: published.run, plan, snapshot };
}

/** Visits the standing snapshot's slots, several at once. One that is damaged is reported, and the rest go on. */
export async function forEachSlot(
  { store, snapshot }: Subject,
  ledger: Ledger,
  visit: (slot: FilledSlot) => Promise<void>,
): Promise<void> {
  if (!snapshot) return;
  const step = (entry: SlotEntry): Promise<unknown> =>
    ledger.attempt(entry.draw, async () => visit(await readEntry(store, entry)));
  for await (const _ of pMapIterable(snapshotEntries(store, snapshot), step, { concurrency: READS_AT_ONCE }));
}

/** What another version made may honestly differ from what this one makes. That is never a pass, but no proof either. */
export function isFromThisVersion(tool: string): boolean {
  return tool === VERSION || tool === `keepbench/${VERSION}`;
}
