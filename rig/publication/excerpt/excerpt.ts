// An excerpt is some of a log's entries, each with the proof that a signed checkpoint covers it.
import { type Hash, isHash } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { openCheckpoint } from '../log/checkpoint.js';
import { brokenLog, decodeEntry } from '../log/entry.js';
import { LOG_PATHS, type Log } from '../log/log.js';
import { fromBase64, parseVerifier } from '../log/note.js';
import { inclusionProof, rootByProof } from './inclusion.js';

/** It takes the place of `log/entries`. */
export const EXCERPT_PATH = 'log/excerpt';
export const MAX_EXCERPT_BYTES = 16 * 2 ** 20;

const leafOf = (id: Hash): Buffer => Buffer.from(id, 'hex');

/** A line for each chosen entry: its id, and then its proof. `ids` are all that the checkpoint covers. */
export function excerptFile(ids: Hash[], chosen: Log['entries']): Buffer {
  const leaves = ids.map(leafOf);
  const proofOf = (index: number): string[] => inclusionProof(leaves, index).map((hash) => hash.toString('base64'));
  return Buffer.from(chosen.map(({ id, entry }) => `${[id, ...proofOf(entry.index)].join(' ')}\n`).join(''));
}

/** Checks the signature and each proof. `size` is that of the whole log, as the checkpoint gives it. */
export async function loadExcerpt(store: Store, file: Buffer, checkpoint: Buffer): Promise<{ log: Log; size: number }> {
  const lines = file.toString('latin1').split('\n').slice(0, -1);
  const read = [];
  for (const [number, line] of lines.entries()) {
    const [id = '', ...proof] = line.split(' ');
    if (!isHash(id)) throw brokenLog(`line ${number + 1} of ${EXCERPT_PATH} names no entry`);
    read.push({ id, entry: decodeEntry(await store.getBlob(id)), proof });
  }
  const verifier = parseVerifier(read[0]?.entry.key ?? '');
  if (!verifier) throw brokenLog(`${EXCERPT_PATH} starts with no entry that holds a verifier key`);
  const signed = openCheckpoint(checkpoint, verifier);
  if (!signed) throw brokenLog(`${LOG_PATHS.checkpoint} is not signed by ${verifier.text}`);
  let before = -1;
  for (const { id, entry, proof } of read) {
    if (entry.key !== verifier.text) throw brokenLog(`entry ${id} names another key than the first entry`);
    if (entry.index <= before) throw brokenLog(`entry ${id} is out of order in ${EXCERPT_PATH}`);
    const hashes = proof.map((text) => fromBase64(text) ?? Buffer.alloc(0));
    if (!rootByProof(leafOf(id), entry.index, signed.size, hashes)?.equals(signed.root)) {
      throw brokenLog(`${EXCERPT_PATH} does not prove that ${LOG_PATHS.checkpoint} signs entry ${id}`);
    }
    before = entry.index;
  }
  return { log: { verifier, checkpoint, entries: read.map(({ id, entry }) => ({ id, entry })) }, size: signed.size };
}
