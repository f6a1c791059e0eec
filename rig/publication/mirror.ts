import pMap from 'p-map';
import { codeOf, KeepbenchError } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import { decodeToCarry } from '../records/record.js';
import type { StoredBlob } from '../store/blob-forms.js';
import { ratingsOnSheet } from '../store/ratings.js';
import { beginCopy, endCopy, MIRROR } from '../store/recovery/unfinished-copies.js';
import { listRunIds, runKeys } from '../store/runs.js';
import { READS_AT_ONCE } from '../store/slots.js';
import { snapshotEntries } from '../store/snapshots.js';
import type { Store } from '../store/store.js';
import type { Archive } from './archive/archive.js';
import { addHead, readStoredLog } from './log/heads.js';
import { LOG_PATHS } from './log/log.js';
import { pointersOfEntry } from './pointers.js';
import type { PublishedRun } from './publication.js';
import { openPublished, type Published } from './published.js';
import { publicRoots, walk } from './walk.js';

export interface Mirrored {
  /** The verifier key of the archive. */
  key: string;
  logEntries: number;
  runs: number;
  /** Blobs fetched now, blobs that the mirror held already, and blobs that the archive no longer gives out. */
  blobs: { copied: number; kept: number; withdrawn: number };
  bytesCopied: number;
  /** Log entries that were copied, and that only a later release understands. */
  unknownEntries: Hash[];
}

/**
 * Copies what `archive` has published into `store`, checking the signature and every hash, and fetching only what the
 * store lacks. The log's pointer is written last, so a copy that is cut short serves what it served before.
 */
export async function mirrorArchive(archive: Archive, store: Store, options: { key?: string } = {}): Promise<Mirrored> {
  const source = await openPublished(archive, options);
  const { log, publication } = source;
  if (archive.form.is === 'bundle' && publication.runs.size > 1) {
    const message = `This bundle holds one of its log's ${publication.runs.size} runs, and a mirror must hold them all.`;
    throw new KeepbenchError('usage', message, "Mirror the archive's URL.");
  }
  await assertMirrorOf(source, store);
  await beginCopy(store, MIRROR);

  const blobs = { copied: 0, kept: 0, withdrawn: publication.withdrawn.size };
  let bytesCopied = 0;
  const copy = async (hash: Hash): Promise<StoredBlob> => {
    const held = await store.findStored(hash).catch(async (error) => {
      if (codeOf(error) !== 'corrupt') throw error;
      // The archive's form may be the other one, which would leave the damage beside it.
      await store.removeBlob(hash);
      return null;
    });
    blobs[held ? 'kept' : 'copied']++;
    if (held) return held;
    const stored = await source.store.getStored(hash).catch((error) => Promise.reject(asSourceFault(error)));
    await store.putStored(stored);
    bytesCopied += stored.bytes.length;
    return stored;
  };
  await walk(publicRoots(publication), async ({ hash, type }) => {
    if (!type && publication.withdrawn.has(hash)) return null;
    const { compressed, bytes } = await copy(hash);
    return type === null ? null : decodeToCarry(compressed ? await store.getBlob(hash) : bytes, type);
  });
  await pMap(publication.logBlobs, async (hash) => void (await copy(hash)), { concurrency: READS_AT_ONCE });

  for (const published of publication.runs.values()) {
    // A run in a later format is served from the log alone, and that release's `verify` restores its pointers.
    await addPointers(store, published).catch((error) => codeOf(error) === 'newer_format' || Promise.reject(error));
  }
  const ids = log.entries.map(({ id }) => id);
  await addHead(store, ids, log.checkpoint);
  await endCopy(store, MIRROR);
  return {
    key: log.verifier.text,
    logEntries: ids.length,
    runs: publication.runs.size,
    blobs,
    bytesCopied,
    unknownEntries: publication.unknownEntries,
  };
}

function asSourceFault(error: unknown): unknown {
  if (!(error instanceof KeepbenchError) || !['corrupt', 'missing_blob'].includes(error.code)) return error;
  return new KeepbenchError(
    error.code,
    error.message,
    '`keepbench audit` lists all that is wrong there. Tell its owner.',
  );
}

/** A store holds one log. A mirror is also a witness: it never follows a log that drops what it has seen. */
async function assertMirrorOf({ log, publication }: Published, store: Store): Promise<void> {
  const { location } = store.backend;
  const held = (await readStoredLog(store)).log;
  if (!held) {
    const own = (await listRunIds(store)).find((run) => !publication.runs.has(run));
    if (!own) return;
    const message = `${location} holds runs of its own, such as ${shortId(own)}, and could not publish them as a mirror.`;
    throw new KeepbenchError('usage', message, 'Mirror into a new folder, with --store DIR.');
  }
  const refuse = (why: string): KeepbenchError =>
    new KeepbenchError(
      'corrupt',
      `${LOG_PATHS.checkpoint} does not extend the log in ${location}: ${why}. Nothing was copied.`,
      'Keep this copy: it is evidence. To mirror the archive as it is now, name a new folder with --store DIR.',
    );
  if (held.verifier.text !== log.verifier.text) throw refuse(`it is signed by another key, ${log.verifier.text}`);
  const last = held.entries.length - 1;
  if (last >= log.entries.length) throw refuse(`it has ${log.entries.length} entries, and had ${last + 1}`);
  if (log.entries[last]?.id !== held.entries[last]?.id) throw refuse(`it has lost entry ${held.entries[last]?.id}`);
}

async function addPointers(store: Store, { run, snapshots, sheets = [] }: PublishedRun): Promise<void> {
  const point = async (key: string): Promise<void> => {
    if (!(await store.backend.has(key))) await store.point(key);
  };
  await point(runKeys.plan(run));
  for (const { snapshot } of snapshots) {
    const record = await store.getRecord(snapshot, 'run');
    const addEntry = async (keys: string[]): Promise<void> => {
      for (const key of keys) await point(key);
    };
    await pMap(snapshotEntries(store, record), (entry) => addEntry(pointersOfEntry(run, entry)), {
      concurrency: READS_AT_ONCE,
    });
    await addEntry([...record.findings.map((id) => runKeys.findings(run) + id), runKeys.snapshots(run) + snapshot]);
  }
  for (const sheet of sheets) {
    await pMap(await ratingsOnSheet(store, sheet), (id) => point(runKeys.ratings(run) + id), {
      concurrency: READS_AT_ONCE,
    });
  }
}
