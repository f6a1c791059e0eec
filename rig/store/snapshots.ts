import { pMapIterable } from 'p-map';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import { PAGE_SIZE, type SlotEntry, type SnapshotRecord } from '../records/snapshot.js';
import { listFindings, runKeys } from './runs.js';
import { type FilledSlot, READS_AT_ONCE, readSlots } from './slots.js';
import type { Store } from './store.js';

/**
 * Freezes the run as it stands. `previous` is the snapshot that this one replaces, and is returned itself when
 * nothing has changed since.
 */
export async function takeSnapshot(store: Store, run: Hash, previous: Hash | null = null): Promise<Hash> {
  const pages: Hash[] = [];
  let entries: SlotEntry[] = [];
  const closePage = async (): Promise<void> => {
    pages.push(await store.putRecord({ type: 'page', format: FORMAT, entries }));
    entries = [];
  };
  for await (const { entry } of readSlots(store, run)) if (entries.push(entry) === PAGE_SIZE) await closePage();
  if (entries.length > 0) await closePage();
  const findings = (await listFindings(store, run)).map(({ id }) => id);

  if (previous) {
    const before = await store.getRecord(previous, 'run');
    if (`${before.pages};${before.findings}` === `${pages};${findings}`) return previous;
  }
  const takenAt = new Date().toISOString();
  const id = await store.putRecord({ type: 'run', format: FORMAT, plan: run, takenAt, pages, findings, previous });
  await store.point(runKeys.snapshots(run) + id);
  return id;
}

export async function* snapshotEntries(store: Store, snapshot: SnapshotRecord): AsyncGenerator<SlotEntry> {
  for (const page of snapshot.pages) yield* (await store.getRecord(page, 'page')).entries;
}

export async function readEntry(store: Store, entry: SlotEntry): Promise<FilledSlot> {
  const [draw, score, superseded] = await Promise.all([
    store.getRecord(entry.draw, 'draw'),
    entry.score ? store.getRecord(entry.score, 'score') : null,
    Promise.all(entry.superseded.map((id) => store.getRecord(id, 'draw'))),
  ]);
  return { entry, draw, score, superseded };
}

/** The run as a snapshot froze it, in slot order. It reads blobs alone, so it works on someone else's archive. */
export async function* readSnapshot(store: Store, id: Hash): AsyncGenerator<FilledSlot> {
  const entries = snapshotEntries(store, await store.getRecord(id, 'run'));
  yield* pMapIterable(entries, (entry) => readEntry(store, entry), { concurrency: READS_AT_ONCE });
}
