import { KeepbenchError } from '../records/errors.js';
import { type Hash, isHash, sha256 } from '../records/hash.js';
import { type AnyRecord, decodeRecord, encodeRecord, type RecordOf, type RecordType } from '../records/record.js';
import type { Backend } from './backend.js';

export const BLOB_PREFIX = 'blobs/sha256/';

const NOTHING = Buffer.alloc(0);
const REMEMBERED_WRITES = 2048;
const REPAIR = 'Run `keepbench verify`; `--repair-from` restores damaged blobs from a mirror.';

/** Content by hash, on any backend. Every read checks the hash. */
export class Store {
  // Requests and prompts repeat on every draw, and need writing only once.
  private readonly recentlyWritten = new Set<Hash>();

  constructor(readonly backend: Backend) {}

  async putBlob(content: Buffer | string): Promise<Hash> {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const hash = sha256(bytes);
    if (this.recentlyWritten.has(hash)) return hash;
    await this.backend.put(BLOB_PREFIX + hash, bytes);
    if (this.recentlyWritten.size >= REMEMBERED_WRITES) this.recentlyWritten.clear();
    this.recentlyWritten.add(hash);
    return hash;
  }

  /** Null when the blob is absent; throws `corrupt` when its bytes do not match. */
  async findBlob(hash: Hash): Promise<Buffer | null> {
    const bytes = isHash(hash) ? await this.backend.get(BLOB_PREFIX + hash) : null;
    if (bytes && sha256(bytes) !== hash) {
      this.recentlyWritten.delete(hash);
      throw new KeepbenchError('corrupt', `Blob ${hash} in ${this.backend.location} does not match its hash.`, REPAIR);
    }
    return bytes;
  }

  async getBlob(hash: Hash): Promise<Buffer> {
    const bytes = await this.findBlob(hash);
    if (bytes) return bytes;
    this.recentlyWritten.delete(hash);
    throw new KeepbenchError('missing_blob', `Blob ${hash} is missing from ${this.backend.location}.`, REPAIR);
  }

  putRecord(record: AnyRecord): Promise<Hash> {
    return this.putBlob(encodeRecord(record));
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
}
