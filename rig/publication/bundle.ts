import { Header } from 'tar';
import { canonicalJson } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import { type Hash, shortId } from '../records/hash.js';
import { BLOB_PREFIX, type Store } from '../store/store.js';
import type { Publication } from './publication.js';
import { publicBlobs } from './walk.js';

/** The file that says which run a bundle holds. */
export const BUNDLE_MANIFEST = 'bundle.json';
export const TAR_BLOCK = 512;

/** A published run as a plain tar file: the whole log, and every blob of the run. The same input gives the same bytes. */
export async function* bundleRun(store: Store, publication: Publication, run: Hash): AsyncGenerator<Buffer> {
  const published = publication.runs.get(run);
  if (!published) {
    throw new KeepbenchError(
      'not_found',
      `Run ${shortId(run)} is not published, so no signature covers it.`,
      `Run \`keepbench publish ${shortId(run)}\` first.`,
    );
  }
  const hashes = [...(await publicBlobs(store, publication, [published]))].sort();
  yield member(BUNDLE_MANIFEST, Buffer.from(canonicalJson({ type: 'bundle', format: FORMAT, run })));
  for (const [path, bytes] of publication.logFiles) yield member(path, bytes);
  for (const hash of hashes) yield member(BLOB_PREFIX + hash, await store.getBlob(hash));
  yield Buffer.alloc(2 * TAR_BLOCK);
}

export function paddedSize(size: number): number {
  return Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
}

function member(path: string, bytes: Buffer): Buffer {
  const blocks = Buffer.alloc(TAR_BLOCK + paddedSize(bytes.length));
  new Header({ path, type: 'File', size: bytes.length, mode: 0o644, mtime: new Date(0) }).encode(blocks);
  bytes.copy(blocks, TAR_BLOCK);
  return blocks;
}
