import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import pLimit from 'p-limit';
import { type Hash, isHash, sha256 } from '../records/hash.js';

export const BLOB_PREFIX = 'blobs/sha256/';
export const GZIP_SUFFIX = '.gz';

/** Smaller blobs stay plain, so that a short draw stays cheap and can be read with `cat`. */
export const COMPRESSED_FROM = 64 * 1024;
/** Larger blobs stay plain, so that no reader need inflate more than this. */
export const MAX_INFLATED_BYTES = 256 * 2 ** 20;

const SMALLEST_GZIP = 18;

/** A blob as it is kept. The hash is that of the exact bytes, whichever form `bytes` are in. */
export interface StoredBlob {
  hash: Hash;
  compressed: boolean;
  bytes: Buffer;
}

/** Its key in a store, which is also its path in an export or a bundle. */
export function blobKey({ hash, compressed }: Pick<StoredBlob, 'hash' | 'compressed'>): string {
  return BLOB_PREFIX + hash + (compressed ? GZIP_SUFFIX : '');
}

/** Both keys that a blob can have, the plain one first. */
export function blobKeys(hash: Hash): [plain: string, compressed: string] {
  return [blobKey({ hash, compressed: false }), blobKey({ hash, compressed: true })];
}

/** Null for a key that is no blob's. */
export function blobAt(key: string): Pick<StoredBlob, 'hash' | 'compressed'> | null {
  const compressed = key.endsWith(GZIP_SUFFIX);
  const hash = key.slice(BLOB_PREFIX.length, compressed ? -GZIP_SUFFIX.length : undefined);
  return key.startsWith(BLOB_PREFIX) && isHash(hash) ? { hash, compressed } : null;
}

export function plainForm(content: Buffer | string): StoredBlob {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { hash: sha256(bytes), compressed: false, bytes };
}

/** Compressed if it is large and that saves a third. `gzipped` is for a caller that has compressed it already. */
export async function smallestForm(content: Buffer | string, gzipped?: Buffer): Promise<StoredBlob> {
  const plain = plainForm(content);
  const exact = plain.bytes;
  if (exact.length < COMPRESSED_FROM || exact.length > MAX_INFLATED_BYTES) return plain;
  const bytes = gzipped ?? (await compress(exact));
  return bytes.length * 3 <= exact.length * 2 ? { hash: plain.hash, compressed: true, bytes } : plain;
}

export const compress: (exact: Buffer) => Promise<Buffer> = promisify(gzip);

export function isGzip(bytes: Buffer): boolean {
  return bytes.length >= SMALLEST_GZIP && bytes[0] === 0x1f && bytes[1] === 0x8b;
}

const statedSize = (gzipped: Buffer): number => gzipped.readUInt32LE(gzipped.length - 4);

export function exactSize({ compressed, bytes }: StoredBlob): number {
  return compressed ? statedSize(bytes) : bytes.length;
}

/** Readers fetch dozens of blobs at once. Taking turns lets each be used and dropped before the next is inflated. */
const inTurn = pLimit(1);

/** Rejects a broken file, and stops inflating at the size that the file states. */
export async function inflated(gzipped: Buffer): Promise<Buffer> {
  const size = isGzip(gzipped) ? statedSize(gzipped) : Number.POSITIVE_INFINITY;
  if (size > MAX_INFLATED_BYTES) throw new Error('It is no gzip file of a size that a blob can have.');
  const room = Math.max(size + 1, constants.Z_MIN_CHUNK);
  const exact = await inTurn(() => promisify(gunzip)(gzipped, { chunkSize: room, maxOutputLength: room }));
  if (exact.length !== size) throw new Error('The gzip file is not of the size that it states.');
  return exact;
}

/**
 * Empties what `inflated` gave. A buffer that has lived a while waits for a full collection, and several long
 * responses can pile up before one. Moved into a new buffer, its memory goes with the next young collection.
 */
export function release(exact: Buffer): void {
  const { buffer } = exact;
  if (exact.length >= COMPRESSED_FROM && buffer instanceof ArrayBuffer) structuredClone(buffer, { transfer: [buffer] });
}

/** The exact bytes, or null unless they match the hash. */
export async function exactBytes({ hash, compressed, bytes }: StoredBlob): Promise<Buffer | null> {
  const exact = compressed ? await inflated(bytes).catch(() => null) : bytes;
  return exact && sha256(exact) === hash ? exact : null;
}
