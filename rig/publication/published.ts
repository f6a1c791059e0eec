import pMap from 'p-map';
import { KeepbenchError } from '../records/errors.js';
import { isHash } from '../records/hash.js';
import { convertedFile } from '../store/line-endings.js';
import { READS_AT_ONCE } from '../store/slots.js';
import { Store } from '../store/store.js';
import type { Archive } from './archive/archive.js';
import { blobCache } from './archive/blob-cache.js';
import { EXCERPT_PATH, loadExcerpt, MAX_EXCERPT_BYTES } from './excerpt/excerpt.js';
import { foldLog } from './fold-log.js';
import { brokenLog } from './log/entry.js';
import { LOG_PATHS, type Log, loadLog, MAX_ENTRIES } from './log/log.js';
import type { Publication, PublishedRun } from './publication.js';

const MAX_NOTE_BYTES = 128 * 1024;
const ENTRY_LINE_BYTES = 65;

/** An archive whose log is sound and signed. */
export interface Published {
  /** Its blobs. Every read checks the hash, and no write reaches the archive. */
  store: Store;
  log: Log;
  publication: Publication;
  /** The size of the whole log, where `log` has only some of its entries. */
  excerptOf?: number;
}

interface OpenOptions {
  /** The verifier key that must have signed. */
  key?: string;
  /** Whether a bundle with only an excerpt of the log will do. */
  excerpt?: boolean;
}

async function loadWholeLog(store: Store, list: Buffer, checkpoint: Buffer): Promise<Log> {
  const size = Number(checkpoint.toString('utf8').split('\n')[1]);
  const ids = list.toString('latin1').split('\n').slice(0, size);
  const head = ids[size - 1] ?? '';
  if (!isHash(head))
    throw brokenLog(`${LOG_PATHS.entries} does not list the entries that ${LOG_PATHS.checkpoint} counts`);

  // The chain can only be followed an entry at a time, so the list is used to fetch ahead.
  const fetchAhead = async (id: string): Promise<void> => void (await store.findBlob(id));
  await pMap(ids, fetchAhead, { concurrency: READS_AT_ONCE });
  const log = await loadLog(store, head, checkpoint);
  const wrong = log.entries.findIndex(({ id }, index) => id !== ids[index]);
  if (wrong >= 0) throw brokenLog(`line ${wrong + 1} of ${LOG_PATHS.entries} is not entry ${log.entries[wrong]?.id}`);
  return log;
}

/** Reads an archive's log and checks its chain, or the proofs of an excerpt, and its signature. */
export async function openPublished(archive: Archive, options: OpenOptions = {}): Promise<Published> {
  const only = archive.form.is === 'bundle' && archive.form.excerpt ? archive.form.run : undefined;
  if (only && !options.excerpt) {
    const message = `${archive.location} holds only the log's entries about one run, and this needs them all.`;
    throw new KeepbenchError('usage', message, "Give the archive's URL.");
  }
  const listPath = only ? EXCERPT_PATH : LOG_PATHS.entries;
  // The checkpoint is read first and written last, so the list holds at least its entries even during a publication.
  const checkpoint = await archive.get(LOG_PATHS.checkpoint, MAX_NOTE_BYTES);
  const list = await archive.get(listPath, only ? MAX_EXCERPT_BYTES : MAX_ENTRIES * ENTRY_LINE_BYTES);
  if (!checkpoint && !list) {
    throw new KeepbenchError(
      'not_found',
      `There is no published archive at ${archive.location}: it has no ${LOG_PATHS.checkpoint}.`,
      "Give the address of the archive's front page. If it is yours, run `keepbench publish RUN` first.",
    );
  }
  if (!checkpoint || !list) throw brokenLog(`${checkpoint ? listPath : LOG_PATHS.checkpoint} is missing`);
  if (checkpoint.includes('\r\n') || list.includes('\r\n'))
    throw convertedFile(checkpoint.includes('\r\n') ? LOG_PATHS.checkpoint : listPath);

  const store = new Store(blobCache(archive));
  const excerpt = only ? await loadExcerpt(store, list, checkpoint) : null;
  const log = excerpt?.log ?? (await loadWholeLog(store, list, checkpoint));
  if (String(await archive.get(LOG_PATHS.key, MAX_NOTE_BYTES)) !== `${log.verifier.text}\n`) {
    throw brokenLog(`${LOG_PATHS.key} does not hold ${log.verifier.text}, the key that signed the log`);
  }
  if (options.key !== undefined && options.key !== log.verifier.text) {
    throw new KeepbenchError(
      'corrupt',
      `${LOG_PATHS.checkpoint} is signed by another key: ${log.verifier.text}, not ${options.key}.`,
      'Ask the owner, by another channel, which key is theirs.',
    );
  }
  return { store, log, publication: await foldLog(store, log, only), excerptOf: excerpt?.size };
}

/** The one run whose id starts with `given`. */
export function runNamed(runs: PublishedRun[], given: string): PublishedRun {
  const [found, ...others] = runs.filter(({ run }) => run.startsWith(given.trim().toLowerCase()));
  if (found && others.length === 0) return found;
  throw new KeepbenchError(
    found ? 'ambiguous_id' : 'not_found',
    `"${given}" matches ${found ? others.length + 1 : 0} runs of this archive.`,
    "Copy the id from the run's page.",
  );
}
