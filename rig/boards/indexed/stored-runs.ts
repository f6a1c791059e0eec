import { Progress } from '../../indexing/progress.js';
import { dropIndex, indexOf, type StoreIndex } from '../../indexing/store-index.js';
import type { Publication } from '../../publication/publication.js';
import { storedRetirement } from '../../publication/retirement.js';
import { codeOf } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import type { PlanRecord } from '../../records/plan.js';
import { listRunIds } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type IndexedRun, storedRun } from './indexed-run.js';
import { listStamps, NO_POINTERS, stampsOf } from './pointer-stamps.js';
import { indexedPublication } from './publication.js';

/** Told of a run that is left out. It may throw the error. */
export type OnUnreadable = (run: Hash, error: unknown) => void;

export interface RunChoice {
  /** By default, every run. */
  ids?: Hash[];
  /** A run that is not wanted is not read, and its damage is in nobody's way. */
  wanted?(plan: PlanRecord): boolean;
  /** Without it, a damaged run is an error. */
  onUnreadable?: OnUnreadable;
}

/** The fault is in one run's records, and not in reaching the store. */
export function isDamage(error: unknown): boolean {
  return ['corrupt', 'missing_blob', 'newer_format'].includes(codeOf(error) ?? '');
}

export function newestFirst({ run: a }: IndexedRun, { run: b }: IndexedRun): number {
  return Date.parse(b.plan.createdAt) - Date.parse(a.plan.createdAt) || (a.id < b.id ? -1 : 1);
}

export async function indexedPlan(store: Store, index: StoreIndex, run: Hash): Promise<PlanRecord> {
  const kept = index.read<PlanRecord>(`plan ${run}`);
  if (kept) return kept.value;
  const plan = await store.getRecord(run, 'plan');
  index.write(`plan ${run}`, run, plan);
  return plan;
}

/** Runs as they stand now, newest first. It lists the store's pointers, and reads only the runs that have changed. */
export async function readRuns(
  store: Store,
  { ids, wanted, onUnreadable }: RunChoice = {},
): Promise<{ runs: IndexedRun[]; publication: Publication }> {
  const index = indexOf(store);
  const [publication, chosen, listed] = await Promise.all([
    indexedPublication(store, index),
    ids ?? listRunIds(store),
    ids ? null : listStamps(store),
  ]);
  const progress = new Progress(store.backend.location, chosen.length);
  const runs: IndexedRun[] = [];
  for (const id of chosen) {
    progress.nextRun();
    try {
      if (wanted && !wanted(await indexedPlan(store, index, id))) continue;
      const stamps = listed ? (listed.get(id) ?? NO_POINTERS) : await stampsOf(store, id);
      runs.push(await storedRun({ store, index, publication, progress }, id, stamps));
    } catch (error) {
      if (!onUnreadable || !isDamage(error)) throw error;
      onUnreadable(id, error);
    }
  }
  return { runs: runs.sort(newestFirst), publication };
}

export async function readRun(store: Store, id: Hash): Promise<IndexedRun> {
  return (await readRuns(store, { ids: [id] })).runs[0] as IndexedRun;
}

/** Those that are wanted and not retired, newest first. Damage to one of them is an error; to any other, not. */
export async function countingRuns(store: Store, wanted: RunChoice['wanted']): Promise<IndexedRun[]> {
  const damaged = new Map<Hash, unknown>();
  const { runs, publication } = await readRuns(store, {
    wanted,
    onUnreadable: (run, error) => damaged.set(run, error),
  });
  for (const [run, error] of damaged) if (!(await storedRetirement(store, publication, run))) throw error;
  return runs.filter(({ run }) => !run.retired);
}

/** Makes the index anew from the records. Damaged runs stay out of it. */
export async function rebuildIndex(store: Store): Promise<void> {
  dropIndex(store);
  await readRuns(store, { onUnreadable: () => {} });
}
