import pMap from 'p-map';
import { KeepbenchError } from '../records/errors.js';
import { isHash } from '../records/hash.js';
import { READS_AT_ONCE } from '../store/slots.js';
import { Store } from '../store/store.js';
import type { Archive } from './archive/archive.js';
import { blobCache } from './archive/blob-cache.js';
import { foldLog } from './fold-log.js';
import { brokenLog } from './log/entry.js';
import { LOG_PATHS, type Log, loadLog, MAX_ENTRIES } from './log/log.js';
import type { Publication } from './publication.js';

const MAX_NOTE_BYTES = 128 * 1024;
const ENTRY_LINE_BYTES = 65;

/** An archive whose log is whole and signed. */
export interface Published {
  /** Its blobs. Every read checks the hash, and no write reaches the archive. */
  store: Store;
  log: Log;
  publication: Publication;
}

/** Reads an archive's log and checks its chain and signature; with `key`, also that this verifier key signed it. */
export async function openPublished(archive: Archive, options: { key?: string } = {}): Promise<Published> {
  // The checkpoint is read first and written last, so the list holds at least its entries even during a publication.
  const checkpoint = await archive.get(LOG_PATHS.checkpoint, MAX_NOTE_BYTES);
  const list = await archive.get(LOG_PATHS.entries, MAX_ENTRIES * ENTRY_LINE_BYTES);
  if (!checkpoint && !list) {
    throw new KeepbenchError(
      'not_found',
      `There is no published archive at ${archive.location}: it has no ${LOG_PATHS.checkpoint}.`,
      "Give the address of the archive's front page. If it is yours, run `keepbench publish RUN` first.",
    );
  }
  if (!checkpoint || !list) throw brokenLog(`${checkpoint ? LOG_PATHS.entries : LOG_PATHS.checkpoint} is missing`);

  const size = Number(checkpoint.toString('utf8').split('\n')[1]);
  const ids = list.toString('latin1').split('\n').slice(0, size);
  const head = ids[size - 1] ?? '';
  if (!isHash(head))
    throw brokenLog(`${LOG_PATHS.entries} does not list the entries that ${LOG_PATHS.checkpoint} counts`);

  const store = new Store(blobCache(archive));
  // The chain can only be followed an entry at a time, so the list is used to fetch ahead.
  const fetchAhead = async (id: string): Promise<void> => void (await store.findBlob(id));
  await pMap(ids, fetchAhead, { concurrency: READS_AT_ONCE });
  const log = await loadLog(store, head, checkpoint);
  const wrong = log.entries.findIndex(({ id }, index) => id !== ids[index]);
  if (wrong >= 0) throw brokenLog(`line ${wrong + 1} of ${LOG_PATHS.entries} is not entry ${log.entries[wrong]?.id}`);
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
  return { store, log, publication: await foldLog(store, log) };
}
