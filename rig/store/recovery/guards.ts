// Quick checks for those who would otherwise take lost pointers for work that was never done.
import pMap from 'p-map';
import { KeepbenchError } from '../../records/errors.js';
import { type Hash, shortId } from '../../records/hash.js';
import { slotCount } from '../../records/plan.js';
import { blobAt } from '../blob-forms.js';
import { unlessDamaged } from '../damage.js';
import { listRunIds, runKeys } from '../runs.js';
import { countFilledSlots, READS_AT_ONCE } from '../slots.js';
import { BLOB_PREFIX, type Store } from '../store.js';
import { Census } from './census.js';
import { recount, shortfallOf } from './counts.js';
import { mayBeRecord } from './lookalikes.js';
import { type MissingPointer, missingPointers } from './lost-pointers.js';
import { asRecord } from './stray.js';
import { readTraces } from './traces.js';

const SAMPLED_BLOBS = 200;

const RUN_REPAIR = 'Run `keepbench repair`, which rebuilds pointers from the records.';

export function lostPointersError(store: Store, what: string): KeepbenchError {
  const message = `${store.backend.location} has lost ${what}. Pointers are empty files, which some copiers drop.`;
  return new KeepbenchError('corrupt', message, RUN_REPAIR);
}

/** For a mirror, which has nothing under `private/` to say what runs it had. */
async function holdsDraws(store: Store, lookalikes: ReadonlySet<Hash>): Promise<boolean> {
  let sampled = 0;
  for await (const key of store.backend.list(BLOB_PREFIX)) {
    const blob = blobAt(key);
    const bytes = blob && !blob.compressed && !lookalikes.has(blob.hash) ? await store.backend.get(key) : null;
    if (bytes && mayBeRecord(bytes) && asRecord(bytes)?.type === 'draw') return true;
    if (++sampled >= SAMPLED_BLOBS) break;
  }
  return false;
}

/** Says so if the store has runs that it no longer lists. `isAll` when it lists none. It takes two listings. */
export async function unlistedRuns(store: Store): Promise<{ error: KeepbenchError; isAll: boolean } | null> {
  // First, since a plan's pulse goes only after its pointer has come.
  const { planned, unsettled, copying, lookalikes } = await readTraces(store);
  const listed = new Set(await listRunIds(store));
  const lost = [...planned].filter((run) => !listed.has(run) && !unsettled.has(run) && !copying.has(run));
  const isAll = listed.size === 0;
  if (lost[0]) {
    const more = lost.length > 1 ? ` and ${lost.length - 1} more` : '';
    return { error: lostPointersError(store, `the pointer to run ${shortId(lost[0])}${more}`), isAll };
  }
  if (!isAll || copying.size > 0 || !(await holdsDraws(store, lookalikes))) return null;
  return (await listRunIds(store)).length > 0
    ? null
    : { error: lostPointersError(store, 'the pointers to its runs'), isAll };
}

/** Without a count, only a run whose slots are all filled is known to have lost no draw. */
async function isInDoubt(store: Store, run: Hash): Promise<boolean> {
  const shortfall = await shortfallOf(store, run);
  if (shortfall !== null) return shortfall > 0;
  const plan = await unlessDamaged(() => store.getRecord(run, 'plan'));
  return plan !== null && (await countFilledSlots(store, run)) < slotCount(plan);
}

/** Reads the store's blobs only if one of the runs is in doubt. Null if none is. */
async function missingFromSlots(store: Store, runs: Hash[]): Promise<MissingPointer[] | null> {
  const doubts = await pMap(runs, (run) => isInDoubt(store, run), { concurrency: READS_AT_ONCE });
  if (!doubts.includes(true)) return null;
  const { missing } = await missingPointers(store, await Census.take(store));
  return missing.filter(({ run, key }) => runs.includes(run) && key.startsWith(runKeys.slots(run)));
}

/** Those of `runs` whose slots have lost pointers that `repair` would give back. */
export async function runsWithLostPointers(store: Store, runs: Hash[]): Promise<Set<Hash>> {
  return new Set((await missingFromSlots(store, runs))?.filter(({ isLost }) => isLost).map(({ run }) => run));
}

/** Throws if the store holds answers that would be paid for again. It writes nothing. */
export async function refuseLostPointers(store: Store, unfinished: Hash[]): Promise<void> {
  const unlisted = await unlistedRuns(store);
  if (unlisted) throw unlisted.error;
  const [lost] = await runsWithLostPointers(store, unfinished);
  if (lost) throw lostPointersError(store, `pointers to answers of run ${shortId(lost)}, so nothing was asked`);
}

/** Before a run goes on. Returns how many pointers it gave back, and how many had lost their records too. */
export async function restoreSlots(store: Store, run: Hash): Promise<{ restored: number; gone: number }> {
  const missing = await missingFromSlots(store, [run]);
  if (!missing) return { restored: 0, gone: 0 };
  await pMap(missing, ({ key }) => store.point(key), { concurrency: READS_AT_ONCE });
  const gone = (await shortfallOf(store, run)) ?? 0;
  await recount(store, run);
  return { restored: missing.length, gone };
}
