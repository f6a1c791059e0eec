import type { Publication, PublishedRun } from '../../publication/publication.js';
import type { Published } from '../../publication/published.js';
import { publicRoots, walk } from '../../publication/walk.js';
import { contentOf } from '../../publication/withdrawal.js';
import { codeOf, KeepbenchError } from '../../records/errors.js';
import { type Hash, sha256 } from '../../records/hash.js';
import { type AnyRecord, decodeToCarry, encodeRecord, type UnknownRecord } from '../../records/record.js';
import { referencesOf } from '../../records/references.js';
import { BLOB_PREFIX } from '../../store/blob-forms.js';
import { lineEndingsAdvice } from '../../store/line-endings.js';
import type { Ledger } from '../ledger.js';

/** Step 2: every blob that the runs reach is there and matches its hash, unless it was properly withdrawn. */
export async function auditBlobs(
  { store, publication }: Published,
  runs: PublishedRun[],
  ledger: Ledger,
): Promise<void> {
  await walk(publicRoots(publication, runs), ({ hash, type }, from) =>
    ledger.attempt(hash, async () => {
      if (publication.withdrawn.has(hash)) {
        if (type) ledger.fail(hash, `This ${type} record is withdrawn. Only a draw's content can be.`);
        else ledger.tally('Blobs withdrawn, and so not checked');
        return null;
      }
      ledger.examined++;
      // This checks each form that the archive gives out.
      const stored = await store.findStored(hash).catch(async (error) => {
        if (codeOf(error) !== 'corrupt') throw error;
        const plain = await store.backend.get(BLOB_PREFIX + hash);
        const advice = plain && sha256(plain) !== hash ? lineEndingsAdvice(plain, hash) : '';
        throw new KeepbenchError('corrupt', `The bytes of this blob do not match its hash.${advice}`, error.fix);
      });
      if (!stored) ledger.fail(hash, `This blob is missing, and ${from ? `record ${from}` : 'the log'} needs it.`);
      if (!stored || !type) return null;
      const bytes = stored.compressed ? await store.getBlob(hash) : stored.bytes;
      return examineRecord(hash, bytes, decodeToCarry(bytes, type), publication, ledger);
    }),
  );
}

function examineRecord(
  id: Hash,
  bytes: Buffer,
  record: AnyRecord | UnknownRecord,
  publication: Publication,
  ledger: Ledger,
): AnyRecord | UnknownRecord {
  if (record.type === 'unknown') {
    ledger.doubt(id, 'Only a later keepbench understands this record. Upgrade keepbench.');
    return record;
  }
  // Readers disagree on what a repeated key means, so such a record could say one thing here and another elsewhere.
  if (!encodeRecord(record).equals(bytes)) ledger.fail(id, `This ${record.type} record is not canonical JSON.`);

  const { core, rest } = contentOf(record);
  for (const { hash, type } of referencesOf(record)) {
    if (type || !publication.withdrawn.has(hash)) continue;
    const isContent = (core.includes(hash) || rest.includes(hash)) && !isInput(record, hash);
    if (!isContent && record.references?.some((listed) => listed.hash === hash))
      ledger.doubt(hash, `It is withdrawn, and only a later keepbench knows what it is to ${id}. Upgrade keepbench.`);
    else if (!isContent)
      ledger.fail(hash, `It is withdrawn, but ${record.type} ${id} needs it, and it is no model's output.`);
    else if (core.includes(hash) && !isDeclared(publication, id, record, hash)) {
      ledger.fail(id, `Its content, blob ${hash}, is withdrawn by no correction that names this draw and its run.`);
    }
  }
  return record;
}

function isInput(record: AnyRecord, hash: Hash): boolean {
  return record.type === 'draw' && (hash === record.prompt || hash === record.request);
}

/** Pages show a withdrawal beside the draws and runs that it names, so one that names too few would go unseen. */
function isDeclared({ corrections }: Publication, id: Hash, record: AnyRecord, blob: Hash): boolean {
  return corrections.some(
    ({ record: { withdrawn, draws, runs } }) =>
      withdrawn.includes(blob) &&
      draws.includes(record.type === 'score' ? record.draw : id) &&
      (record.type !== 'draw' || runs.includes(record.plan)),
  );
}
