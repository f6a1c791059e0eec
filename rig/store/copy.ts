import pMap from 'p-map';
import { type Hash, shortId } from '../records/hash.js';
import { decodeToCarry } from '../records/record.js';
import { type Reference, referencesOf } from '../records/references.js';
import { isDamage } from './damage.js';
import { recount, shortfallOf } from './recovery/counts.js';
import { lostPointersError } from './recovery/guards.js';
import { markIfLookalike } from './recovery/lookalikes.js';
import { LOST_PREFIX } from './recovery/traces.js';
import { beginCopy, endCopy } from './recovery/unfinished-copies.js';
import { runKeys, typeInFolder } from './runs.js';
import { copySalts } from './salts.js';
import { READS_AT_ONCE } from './slots.js';
import type { Store } from './store.js';

export interface CopyCount {
  copied: number;
  alreadyThere: number;
}

/** The record that a pointer under `runs/<run>/` names. */
function targetOf(name: string): Reference | null {
  const [, folder, first, second] = /^(\w+)\/(?:\d+\/)?([0-9a-f]{64})(?:\.([0-9a-f]{64}))?$/.exec(name) ?? [];
  if (!folder || !first) return null;
  if (second) return { hash: second, type: 'score' };
  return { hash: first, type: folder === 'slots' ? 'draw' : typeInFolder(folder) };
}

/**
 * Copies a run with everything that it reaches, content before the pointers to it, so an interrupted copy is
 * finished by copying again. Blobs in `withdrawn` are left behind. If some are damaged it copies all the rest, with
 * the pointers that show the loss, and then throws the first error.
 */
export async function copyRun(
  from: Store,
  to: Store,
  run: Hash,
  withdrawn: ReadonlySet<Hash> = new Set(),
): Promise<CopyCount> {
  const count: CopyCount = { copied: 0, alreadyThere: 0 };
  const started = new Map<string, Promise<void>>();

  const faults: unknown[] = [];

  async function copyOnce({ hash, type }: Reference): Promise<void> {
    if (withdrawn.has(hash)) return;
    const present = await to.hasBlob(hash);
    if (type || !present) {
      const stored = await from.getStored(hash);
      if (type) {
        const bytes = stored.compressed ? await from.getBlob(hash) : stored.bytes;
        for (const reference of referencesOf(decodeToCarry(bytes, type))) await copy(reference);
      } else if (!stored.compressed) await markIfLookalike(to.backend, hash, stored.bytes);
      if (!present) await to.putStored(stored);
    }
    count[present ? 'alreadyThere' : 'copied']++;
  }

  function noteFault(error: unknown): void {
    if (!isDamage(error)) throw error;
    faults.push(error);
  }

  function copy(reference: Reference): Promise<void> {
    const key = `${reference.type}${reference.hash}`;
    const work = started.get(key) ?? copyOnce(reference).catch(noteFault);
    started.set(key, work);
    return work;
  }

  await from.getBlob(run);
  // The copy would have neither these records nor any sign of them.
  if (await shortfallOf(from, run)) throw lostPointersError(from, `pointers of run ${shortId(run)}`);
  await beginCopy(to, run);
  await copy({ hash: run, type: 'plan' });
  // Listed before the draws and written after them, so that the copy never thinks a request settled whose draw it lacks.
  const sent = await from.names(runKeys.sent(run));
  const copyPointer = async (name: string): Promise<void> => {
    const target = targetOf(name);
    if (target) await copy(target);
    await to.point(`runs/${run}/${name}`);
  };
  await pMap(await from.names(`runs/${run}/`), copyPointer, { concurrency: READS_AT_ONCE });
  const lost = (await from.names(`${LOST_PREFIX}${run}/`)).map((name) => `${LOST_PREFIX}${run}/${name}`);
  for (const key of [...sent.map((name) => runKeys.sent(run) + name), ...lost, runKeys.connections(run)]) {
    const bytes = await from.backend.get(key);
    if (bytes) await to.backend.put(key, bytes);
  }
  await copySalts(from, to);
  await to.point(runKeys.plan(run));
  await recount(to, run);
  await endCopy(to, run);
  if (faults.length > 0) throw faults[0];
  return count;
}
