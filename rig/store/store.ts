import { KeepbenchError } from '../records/errors.js';
import { type Hash, isHash, sha256 } from '../records/hash.js';
import { type AnyRecord, decodeRecord, encodeRecord, type RecordOf, type RecordType } from '../records/record.js';
import type { Backend } from './backend.js';
import {
  BLOB_PREFIX,
  blobKey,
  blobKeys,
  COMPRESSED_FROM,
  compress,
  exactBytes,
  isGzip,
  plainForm,
  release,
  type StoredBlob,
  smallestForm,
} from './blob-forms.js';
import { mismatchError } from './line-endings.js';
import { markIfLookalike } from './recovery/lookalikes.js';

export { BLOB_PREFIX };

const NOTHING = Buffer.alloc(0);
const REMEMBERED_WRITES = 2048;
const REPAIR = 'Run `keepbench verify`; `--repair-from` restores damaged blobs from a mirror.';

/** Dozens of readers may each be waiting to learn that they do not need theirs. */
function heldLightlyIfLarge(blob: StoredBlob | null): StoredBlob | WeakRef<StoredBlob> | null {
  return blob && blob.bytes.length >= COMPRESSED_FROM ? new WeakRef(blob) : blob;
}

/** Content by hash, on any backend. Every read checks the hash. */
export class Store {
  // Requests and prompts repeat on every draw, and need writing only once.
  private readonly recentlyWritten = new Set<Hash>();

  constructor(readonly backend: Backend) {}

  /** Keeps the bytes as they are. */
  putBlob(content: Buffer | string): Promise<Hash> {
    return this.putContent(plainForm(content));
  }

  /** For what a model sent or wrote, which is compressed if it is large and repetitive. */
  async putOutput(content: Buffer | string): Promise<Hash> {
    return this.putContent(await smallestForm(content));
  }

  /** Content that is stored for the first time. */
  async putContent(stored: StoredBlob): Promise<Hash> {
    if (!stored.compressed) await markIfLookalike(this.backend, stored.hash, stored.bytes);
    return this.putStored(stored);
  }

  /** Takes a blob from `smallestForm` or `findStored`, whose hash is known to be right. */
  async putStored(stored: StoredBlob): Promise<Hash> {
    const { hash, compressed, bytes } = stored;
    if (this.recentlyWritten.has(hash)) return hash;
    // A blob that is here plain stays so, since links to that file may have been published.
    const isHerePlain = compressed && (await this.backend.has(BLOB_PREFIX + hash));
    const exact = isHerePlain ? await exactBytes(stored) : null;
    await this.backend.put(exact ? BLOB_PREFIX + hash : blobKey(stored), exact ?? bytes);
    if (this.recentlyWritten.size >= REMEMBERED_WRITES) this.recentlyWritten.clear();
    this.recentlyWritten.add(hash);
    return hash;
  }

  /** The exact bytes. Null when the blob is absent; throws `corrupt` when they do not match. */
  async findBlob(hash: Hash): Promise<Buffer | null> {
    const stored = (await this.read(hash, false)) ?? (await this.read(hash, true));
    return stored && this.checked(stored);
  }

  async getBlob(hash: Hash): Promise<Buffer> {
    return (await this.findBlob(hash)) ?? this.missing(hash);
  }

  /** The blob as it is kept, checked like any other read: for copying it, or for knowing that it is whole. */
  async findStored(hash: Hash): Promise<StoredBlob | null> {
    const plain = await this.readWhole(hash, false).then(heldLightlyIfLarge);
    if (plain && !(plain instanceof WeakRef)) return plain;
    // A server gives the exact bytes of a compressed blob too, so only asking for the other form tells how it is kept.
    return (await this.readWhole(hash, true)) ?? (plain && (plain.deref() ?? (await this.readWhole(hash, false))));
  }

  async getStored(hash: Hash): Promise<StoredBlob> {
    return (await this.findStored(hash)) ?? this.missing(hash);
  }

  /** In either form. It is not read. */
  async hasBlob(hash: Hash): Promise<boolean> {
    const [plain, compressed] = blobKeys(hash);
    return (await this.backend.has(plain)) || this.backend.has(compressed);
  }

  async removeBlob(hash: Hash): Promise<void> {
    this.recentlyWritten.delete(hash);
    for (const key of blobKeys(hash)) await this.backend.remove(key);
  }

  putRecord(record: AnyRecord): Promise<Hash> {
    return this.putStored(plainForm(encodeRecord(record)));
  }

  async getRecord<Type extends RecordType>(hash: Hash, type: Type): Promise<RecordOf<Type>> {
    return decodeRecord(await this.getBlob(hash), type);
  }

  /** Lets go of the backend's connections. */
  close(): void {
    this.backend.close();
  }

  /** Adds a pointer: a key that is its own content. Write what it points to first. */
  point(key: string): Promise<void> {
    return this.backend.put(key, NOTHING);
  }

  /** The keys under `prefix`, without the prefix, sorted. */
  async names(prefix: string): Promise<string[]> {
    const names: string[] = [];
    for await (const key of this.backend.list(prefix)) names.push(key.slice(prefix.length));
    return names.sort();
  }

  private async read(hash: Hash, compressed: boolean): Promise<StoredBlob | null> {
    const bytes = isHash(hash) ? await this.backend.get(blobKey({ hash, compressed })) : null;
    if (!bytes) return null;
    // Some hosts label a `.gz` file as an encoding, so that it arrives inflated.
    const wasInflated = compressed && !isGzip(bytes) && sha256(bytes) === hash;
    return { hash, compressed, bytes: wasInflated ? await compress(bytes) : bytes };
  }

  private async readWhole(hash: Hash, compressed: boolean): Promise<StoredBlob | null> {
    const stored = await this.read(hash, compressed);
    const exact = stored && (await this.checked(stored));
    if (exact && compressed) release(exact);
    return stored;
  }

  private async checked(stored: StoredBlob): Promise<Buffer> {
    const exact = await exactBytes(stored);
    if (exact) return exact;
    this.recentlyWritten.delete(stored.hash);
    throw mismatchError(stored.hash, stored.bytes, this.backend.location);
  }

  private missing(hash: Hash): never {
    this.recentlyWritten.delete(hash);
    throw new KeepbenchError('missing_blob', `Blob ${hash} is missing from ${this.backend.location}.`, REPAIR);
  }
}
