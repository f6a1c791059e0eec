import { KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { blobAt } from '../../store/blob-forms.js';
import { forEachKey } from '../../store/each-key.js';
import { Census } from '../../store/recovery/census.js';
import { COUNTS_PREFIX, shortfallOf } from '../../store/recovery/counts.js';
import type { LeftRecord } from '../../store/recovery/lost-pointers.js';
import { readTraces, type Traces, type WrittenOff } from '../../store/recovery/traces.js';
import { COPYING_PREFIX, MIRROR } from '../../store/recovery/unfinished-copies.js';
import { listRunIds, runKeys } from '../../store/runs.js';
import { BLOB_PREFIX, type Store } from '../../store/store.js';
import type { Publication } from '../publication.js';
import { adviceOn } from './advice.js';
import { Follower } from './follower.js';
import { type Damage, Inspector, type SpareBlobs } from './inspector.js';
import { checkLog } from './log.js';
import { checkPointer } from './pointers.js';
import { checkStrays, type StrayFindings } from './strays.js';

export interface VerifyOptions {
  /** Check only this run, and the log. */
  run?: Hash;
  /** Where to get the blobs that are damaged. With it, lost pointers are written again too. */
  repairFrom?: SpareBlobs;
}

export interface Verification {
  /** Nothing is damaged, or all that was has been repaired. */
  ok: boolean;
  /** `blobs` is null when one run was checked. */
  checked: { blobs: number | null; runs: number; draws: number; logEntries: number };
  damage: Damage[];
  /** Pointers that a crash may have kept from being written, which is not damage. `repair` writes them. */
  loose: string[];
  /** Records that were lost, and that the store has gone on without. */
  writtenOff: WrittenOff[];
  /** Records and log entries that only a later release understands. They, and all that they list, were checked. */
  unknown: Hash[];
}

/**
 * Hashes every blob, follows every pointer and the log to their ends, and looks for records that have lost their
 * pointers. What a crash leaves is not damage: unused blobs, unscored draws and unfinished runs.
 */
export async function verifyStore(store: Store, { run, repairFrom }: VerifyOptions = {}): Promise<Verification> {
  return (await examine(new Inspector(store, repairFrom !== undefined, repairFrom), run)).verification;
}

/** `left` are the records that have no pointer and should have none. */
export async function examine(
  inspector: Inspector,
  run?: Hash,
): Promise<{ verification: Verification; left: LeftRecord[]; lookalikes: number }> {
  const { store } = inspector;
  const traces = await readTraces(store);
  const writtenOff: WrittenOff[] = [];
  for (const loss of traces.writtenOff.filter((each) => !run || each.run === run)) {
    if (!(await store.hasBlob(loss.id)) && !(await inspector.restore(loss.id))) writtenOff.push(loss);
  }
  const logged = await checkLog(inspector);
  const found = run ? null : await checkEveryBlob(inspector, logged);
  const publication = found ? found.publication : logged;

  const { runs, draws } = await followPointers(inspector, publication, traces, run);
  reportCopies(
    inspector,
    publication,
    [...traces.copying].filter((what) => !run || what === run),
  );
  for (const id of runs) await checkCount(inspector, id);

  const damage = [...inspector.damage.values()].sort((a, b) => a.object.localeCompare(b.object));
  const verification = {
    ok: damage.every(({ repaired }) => repaired),
    checked: { blobs: found?.blobs ?? null, runs: runs.size, draws, logEntries: publication?.size ?? 0 },
    damage,
    loose: found?.loose ?? [],
    writtenOff,
    unknown: [...(publication?.unknownEntries ?? []), ...inspector.unknown].sort(),
  };
  return { verification, left: found?.left ?? [], lookalikes: found?.lookalikes ?? 0 };
}

async function checkEveryBlob(
  inspector: Inspector,
  publication: Publication | null,
): Promise<StrayFindings & { blobs: number }> {
  const { store } = inspector;
  const census = await Census.begin(store, publication?.logBlobs);
  let blobs = 0;
  await forEachKey(store, BLOB_PREFIX, async (key) => {
    const blob = blobAt(key);
    if (!blob || (blob.compressed && (await store.backend.has(BLOB_PREFIX + blob.hash)))) return;
    blobs++;
    const stored = await inspector.check(blob.hash, null);
    if (stored && !stored.compressed) census.see(blob.hash, stored.bytes);
  });
  return { blobs, ...(await checkStrays(inspector, await census.finish(), publication)) };
}

async function followPointers(
  inspector: Inspector,
  publication: Publication | null,
  { copying }: Traces,
  only: Hash | undefined,
): Promise<{ runs: Set<Hash>; draws: number }> {
  const follower = new Follower(inspector, !only);
  const runs = new Set(only ? [only] : await listRunIds(inspector.store));
  let draws = 0;
  await forEachKey(inspector.store, only ? `runs/${only}/` : 'runs/', async (key) => {
    if (copying.has(key.split('/')[1] ?? '') && !runs.has(key.split('/')[1] ?? '')) return;
    const pointer = await checkPointer(key, follower, inspector);
    if (pointer) runs.add(pointer.run);
    if (pointer?.isDraw) draws++;
  });
  for (const published of publication?.runs.values() ?? []) {
    if (only && published.run !== only) continue;
    runs.add(published.run);
    for (const { snapshot } of published.snapshots) await follower.record(snapshot, 'run', 'the publication log');
    for (const sheet of published.sheets ?? []) await follower.record(sheet, 'sheet', 'the publication log');
  }
  for (const reference of publication?.references ?? []) await follower.follow(reference, 'the publication log');
  for (const id of runs) {
    await follower.record(id, 'plan', `run ${id}`);
    await inspector.expectPointer(runKeys.plan(id), `run ${id}`);
  }
  return { runs, draws };
}

function reportCopies(inspector: Inspector, publication: Publication | null, copying: string[]): void {
  for (const what of copying) {
    // A mirror that is being brought up to date still has all that its log calls for.
    if (what === MIRROR && publication?.size) continue;
    const message =
      what === MIRROR
        ? 'A mirror into this store has not finished. Mirror again.'
        : 'A copy of this run into the store has not finished. Copy again.';
    inspector.report(COPYING_PREFIX + what, 'unfinished', message);
  }
}

async function checkCount(inspector: Inspector, run: Hash): Promise<void> {
  const named = [...inspector.damage.values()].some(
    ({ object, repaired }) => !repaired && object.startsWith(runKeys.slots(run)),
  );
  const shortfall = named ? 0 : await shortfallOf(inspector.store, run);
  if (shortfall)
    inspector.report(COUNTS_PREFIX + run, 'pointer', `The run has lost ${shortfall} of its slots' pointers.`);
}

/** Throws unless the run and the log are whole. */
export async function assertVerified(store: Store, run: Hash): Promise<void> {
  const { damage } = await verifyStore(store, { run });
  const [first] = damage;
  if (!first) return;
  const more = damage.length > 1 ? ` ${damage.length - 1} more objects are damaged.` : '';
  throw new KeepbenchError(
    'corrupt',
    `Nothing was published, because \`verify\` fails on ${first.object}. ${first.message}${more}`,
    `Run \`keepbench verify\` for the whole list. ${adviceOn(damage).join(' ')}`,
  );
}
