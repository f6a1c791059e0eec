import { codeOf, messageOf } from '../../records/errors.js';
import { blobAt } from '../../store/blob-forms.js';
import { Store } from '../../store/store.js';
import { foldLog } from '../fold-log.js';
import { nameOfHead } from '../log/head-names.js';
import { describeFork, HEADS_PREFIX, listHeads, readStoredLog } from '../log/heads.js';
import { vanishedHeads } from '../log/witness.js';
import type { Publication } from '../publication.js';
import type { Inspector } from './inspector.js';

/** Reads the log as it stood before any head was lost. Null when it is too damaged to read. */
export async function checkLog(inspector: Inspector): Promise<Publication | null> {
  const { store } = inspector;
  const get = async (key: string): Promise<Buffer | null> => {
    const blob = blobAt(key);
    return blob && !blob.compressed ? inspector.read(blob.hash, 'the publication log') : null;
  };
  const inspected = new Store({ ...store.backend, get });
  const listed = await listHeads(store);
  const vanished = await vanishedHeads(store, listed);
  for (const head of vanished) await inspector.lostPointer(HEADS_PREFIX + nameOfHead(head), 'the log needs it');
  const heads = [...listed, ...vanished].sort((a, b) => (nameOfHead(a) < nameOfHead(b) ? -1 : 1));
  for (const { checkpoint } of heads) await inspected.findBlob(checkpoint);
  try {
    const { log, forks } = await readStoredLog(inspected, heads);
    for (const fork of forks) {
      inspector.report(fork.checkpoint, 'log', `${describeFork(fork)} Run \`keepbench publish --mend-fork\`.`);
    }
    const publication = await foldLog(inspected, log);
    inspector.log = log;
    inspector.withdrawn = new Set(publication.withdrawn.keys());
    return publication;
  } catch (error) {
    if (codeOf(error) === 'corrupt') inspector.report(HEADS_PREFIX, 'log', messageOf(error));
    else if (codeOf(error) !== 'missing_blob') throw error;
    return null;
  }
}
