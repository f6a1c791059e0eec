import type { Hash } from '../../records/hash.js';
import { unlessDamaged } from '../../store/damage.js';
import { COUNTS_PREFIX, recount, shortfallOf } from '../../store/recovery/counts.js';
import type { LeftRecord } from '../../store/recovery/lost-pointers.js';
import { readTraces, type WrittenOff, writtenOffKey } from '../../store/recovery/traces.js';
import { listRunIds } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { listHeads } from '../log/heads.js';
import { isWitnessed, witnessHead } from '../log/witness.js';
import { type Damage, Inspector } from '../verify/inspector.js';
import { examine, type Verification, verifyStore } from '../verify/verify.js';
import { writeOffLostRecords } from './write-off.js';

export interface Repair {
  /** The store is whole now. */
  ok: boolean;
  /** The keys of the pointers that were written, and the hash of the empty blob if that was. */
  restored: string[];
  /** Records that are gone, and that their runs now go on without. */
  writtenOff: WrittenOff[];
  /** Runs that had pointers to which no record answers. Those slots are empty now. */
  gone: { run: Hash; pointers: number }[];
  /** Records that have no pointer, and were given none. */
  left: LeftRecord[];
  /** How many blobs read as records or checkpoints, and are content. */
  lookalikes: number;
  /** What only a backup, a mirror or another command can mend. */
  damage: Damage[];
  checked: Verification['checked'];
}

/**
 * Rebuilds a store's pointers from its records. It changes no blob, and every step leaves a store from which it can
 * begin again.
 */
export async function repairStore(store: Store): Promise<Repair> {
  const { verification, left, lookalikes } = await examine(new Inspector(store, true));
  const faults = verification.damage.filter(({ repaired }) => !repaired);
  const restored = verification.damage.filter(({ repaired }) => repaired).map(({ object }) => object);
  const traces = await readTraces(store);
  for (const loss of traces.writtenOff)
    if (await store.hasBlob(loss.id)) await store.backend.remove(writtenOffKey(loss));

  const writtenOff: WrittenOff[] = [];
  const gone: Repair['gone'] = [];
  for (const run of (await listRunIds(store)).filter((id) => !traces.copying.has(id))) {
    const pointers = faults.some(({ object }) => object === COUNTS_PREFIX + run) && (await shortfallOf(store, run));
    if (pointers) gone.push({ run, pointers });
    if (faults.some(({ problem }) => problem === 'missing')) {
      for (const loss of (await unlessDamaged(() => writeOffLostRecords(store, run))) ?? []) writtenOff.push(loss);
    }
    await recount(store, run);
  }
  const { ok, damage, checked } = faults.length > 0 ? await verifyStore(store) : { ...verification, damage: [] };
  const newest = (await listHeads(store)).at(-1);
  if (ok && newest && !(await isWitnessed(store, newest))) await witnessHead(store, newest);
  return { ok, restored, writtenOff, gone, left, lookalikes, damage, checked };
}
