import { KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { unlessDamaged } from '../../store/damage.js';
import { Census, type Strays } from '../../store/recovery/census.js';
import type { LeftRecord } from '../../store/recovery/lost-pointers.js';
import type { Store } from '../../store/store.js';
import { openCheckpoint, rootOfEntries } from './checkpoint.js';
import { decodeEntry, isUnderstood, type LogEntry } from './entry.js';
import type { Head } from './head-names.js';
import { listHeads, readStoredLog } from './heads.js';
import { type Log, loadLog } from './log.js';
import { isWitnessed, lostHeadError, vanishedHeads, witnessHead } from './witness.js';

const ELSEWHERE =
  "It is a checkpoint that the store's log does not extend. A crash leaves one; so does a log that was begun again.";

export interface LostHeads {
  /** Shortest first. */
  heads: Head[];
  /** The log as it stands with them. */
  log: Log | null;
  left: LeftRecord[];
}

function continues(log: Log, base: Log): boolean {
  return log.entries[base.entries.length - 1]?.id === base.entries.at(-1)?.id;
}

/** Anyone can sign a log under a key of their own, so one that no head vouches for must be about this store's runs. */
function belongsHere({ entries }: Log, strays: Strays): boolean {
  const { planned } = strays.traces;
  const found = new Set(strays.entries);
  const isOfRunHere = ({ entry }: Log['entries'][number]): boolean =>
    isUnderstood(entry) &&
    (('run' in entry && planned.has(entry.run)) || (entry.action === 'run' && strays.records.has(entry.snapshot)));
  // A mirror has planned nothing, and so has asked no model.
  return entries.every(({ id }) => found.has(id)) && (planned.size === 0 || entries.some(isOfRunHere));
}

/** Of the logs that extend `base`, the one that was signed last: any other was cut short, and signed again. */
async function newestLog(store: Store, strays: Strays, notes: Buffer[], base: Log | null): Promise<Log | null> {
  const ends: { id: Hash; entry: LogEntry }[] = [];
  for (const id of strays.entries) {
    const entry = await unlessDamaged(async () => decodeEntry(await store.getBlob(id)));
    if (entry && (!base || entry.key === base.verifier.text)) ends.push({ id, entry });
  }
  let newest = base;
  for (const { id, entry } of ends.sort(
    (a, b) => b.entry.at.localeCompare(a.entry.at) || b.entry.index - a.entry.index,
  )) {
    if (entry.index < (newest?.entries.length ?? 0)) continue;
    for (const note of notes.filter((each) => String(each).split('\n')[1] === String(entry.index + 1))) {
      const log = await unlessDamaged(() => loadLog(store, id, note));
      if (log && (newest ? continues(log, newest) : belongsHere(log, strays))) newest = log;
    }
  }
  return newest;
}

/**
 * Finds the heads among the checkpoints that have no pointer. `base` is the log by the heads that the store has. An
 * entry that no checkpoint signs was never part of a log, and gets none.
 */
export async function findLostHeads(store: Store, strays: Strays, base: Log | null): Promise<LostHeads> {
  const notes = new Map<Hash, Buffer>();
  for (const [id, { type }] of strays.records) if (type === 'checkpoint') notes.set(id, await store.getBlob(id));
  if (notes.size === 0) return { heads: [], log: base, left: [] };

  const log = await newestLog(store, strays, [...notes.values()], base);
  const ids = log?.entries.map(({ id }) => id) ?? [];
  const lost: LostHeads = { heads: [], log, left: [] };
  for (const [checkpoint, note] of notes) {
    const signed = log && openCheckpoint(note, log.verifier);
    const entry = signed && ids[signed.size - 1];
    if (entry && signed.root.equals(rootOfEntries(ids.slice(0, signed.size)))) {
      lost.heads.push({ size: signed.size, entry, checkpoint });
    } else lost.left.push({ id: checkpoint, why: ELSEWHERE });
  }
  lost.heads.sort((a, b) => a.size - b.size);
  return lost;
}

/**
 * Before anything is signed. Where no witness vouches for the newest head, as before a store's first publication and
 * in one that 0.1.0 wrote, it reads the store's blobs, once.
 */
export async function refuseLostHeads(store: Store): Promise<void> {
  const listed = await listHeads(store);
  const [vanished] = await vanishedHeads(store, listed);
  if (vanished) throw lostHeadError(store, vanished);
  const newest = listed.at(-1);
  if (await isWitnessed(store, newest)) return;

  const { log } = await readStoredLog(store, listed);
  const { heads, left } = await findLostHeads(store, await Census.take(store), log);
  // What another publisher has signed meanwhile is not lost.
  if ((await isWitnessed(store, newest)) || (await listHeads(store)).length > listed.length) return;
  const lost = heads.findLast(({ size }) => size > (newest?.size ?? 0));
  if (lost) throw lostHeadError(store, lost);
  if (!log && left[0]) {
    throw new KeepbenchError(
      'corrupt',
      `${store.backend.location} holds checkpoint ${left[0].id} of a log that it has lost. Nothing was signed.`,
      'Restore the store from a backup. To begin a new log, `keepbench copy` the runs to a new store.',
    );
  }
  await witnessHead(store, newest);
}
