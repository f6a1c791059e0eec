import { type Hash, isHash } from '../../rig/records/hash.js';
import { runKeys } from '../../rig/store/runs.js';
import { snapshotEntries } from '../../rig/store/snapshots.js';
import type { Store } from '../../rig/store/store.js';
import { unlessDamaged } from './damage.js';
import type { Holdings } from './holdings.js';

/** A draw of a run that has no figures, since one of the run's records cannot be read. */
export interface StrandedDraw {
  run: Hash;
  /** Which of its own records are damaged. With none, the damage is elsewhere in the run. */
  damaged: { name: string; hash: Hash }[];
}

/** The ids of a draw's scores; null if the run has no such draw. Of a published run, only what the log reaches. */
async function scoresIn(store: Store, { publication }: Holdings, run: Hash, draw: Hash): Promise<Hash[] | null> {
  const published = publication.runs.get(run);
  if (!published) {
    const pointers = (await store.names(runKeys.slots(run))).filter((name) => name.includes(`/${draw}`));
    return pointers.length > 0 ? pointers.flatMap((name) => name.split('.').slice(1)) : null;
  }
  const snapshot = published.snapshots.at(-1)?.snapshot;
  if (!snapshot) return null;
  for await (const entry of snapshotEntries(store, await store.getRecord(snapshot, 'run'))) {
    if (entry.draw === draw) return [...entry.earlierScores, ...(entry.score ? [entry.score] : [])];
    if (entry.superseded.includes(draw)) return [];
  }
  return null;
}

/** Those of a draw's records that are missing or do not match their hash. */
async function damagedRecords(store: Store, draw: Hash, scores: Hash[]): Promise<StrandedDraw['damaged']> {
  const records = [{ name: 'Draw record', hash: draw }, ...scores.map((hash) => ({ name: 'Score record', hash }))];
  const read = await Promise.all(records.map(({ hash }) => unlessDamaged(store.getBlob(hash))));
  return records.filter((_, index) => !read[index]);
}

export async function findStranded(store: Store, holdings: Holdings, id: string): Promise<StrandedDraw | null> {
  for (const run of isHash(id) ? holdings.unreadable : []) {
    const scores = await unlessDamaged(scoresIn(store, holdings, run, id));
    if (scores) return { run, damaged: await damagedRecords(store, id, scores) };
  }
  return null;
}

/** The damage may have come before the run was read, or after. */
export async function findDamage(holdings: Holdings, id: string): Promise<StrandedDraw | null> {
  const counting = await holdings.draws.inSlotOf(id);
  if (!counting) return holdings.draws.stranded(id);
  const scores = counting.id === id && counting.entry.score ? [counting.entry.score] : [];
  return { run: counting.run, damaged: await damagedRecords(holdings.store, id, scores) };
}
