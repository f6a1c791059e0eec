import { Header } from 'tar';
import { canonicalJson } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import { blobKey } from '../store/blob-forms.js';
import type { Store } from '../store/store.js';
import { EXCERPT_PATH, excerptFile } from './excerpt/excerpt.js';
import { foldLog } from './fold-log.js';
import { LOG_PATHS, type Log } from './log/log.js';
import type { Publication } from './publication.js';
import { publicBlobs } from './walk.js';

/** The file that says which run a bundle holds. */
export const BUNDLE_MANIFEST = 'bundle.json';
export const BUNDLE_FORMATS = { wholeLog: 1, excerpt: 2 } as const;
export const TAR_BLOCK = 512;

async function* tarOf(store: Store, publication: Publication, run: Hash, format: number): AsyncGenerator<Buffer> {
  const published = publication.runs.get(run);
  if (!published) {
    throw new KeepbenchError(
      'not_found',
      `Run ${shortId(run)} is not published, so no signature covers it.`,
      `Run \`keepbench publish ${shortId(run)}\` first.`,
    );
  }
  const hashes = [...(await publicBlobs(store, publication, [published]))].sort();
  yield member(BUNDLE_MANIFEST, Buffer.from(canonicalJson({ type: 'bundle', format, run })));
  for (const [path, bytes] of publication.logFiles) yield member(path, bytes);
  for (const hash of hashes) {
    const stored = await store.getStored(hash);
    yield member(blobKey(stored), stored.bytes);
  }
  yield Buffer.alloc(2 * TAR_BLOCK);
}

/** A published run as a plain tar file: the whole log, and every blob of the run. The same input gives the same bytes. */
export function bundleRun(store: Store, publication: Publication, run: Hash): AsyncGenerator<Buffer> {
  return tarOf(store, publication, run, BUNDLE_FORMATS.wholeLog);
}

/**
 * A bundle that other runs neither lengthen nor change: of the log it holds only `chosen`. `covered` is the log as it
 * stood at any checkpoint that covers those.
 */
export async function* shortBundle(
  store: Store,
  covered: Log,
  chosen: Log['entries'],
  run: Hash,
): AsyncGenerator<Buffer> {
  const publication = await foldLog(store, { ...covered, entries: chosen }, run);
  if (chosen.length === covered.entries.length) return yield* bundleRun(store, publication, run);
  const ids = covered.entries.map(({ id }) => id);
  const logFiles = new Map(
    [...publication.logFiles].map(([path, bytes]): [string, Buffer] =>
      path === LOG_PATHS.entries ? [EXCERPT_PATH, excerptFile(ids, chosen)] : [path, bytes],
    ),
  );
  yield* tarOf(store, { ...publication, logFiles }, run, BUNDLE_FORMATS.excerpt);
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
