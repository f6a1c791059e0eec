import { createHash } from 'node:crypto';
import { isAbsolute, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import { buildId } from '../build-id.js';
import { cacheFolder } from '../cache-folder.js';
import { type Hash, sha256 } from '../records/hash.js';
import type { Store } from '../store/store.js';
import { Database } from './database.js';

// The index is only a cache. Each entry carries a stamp of all that it was made from and a checksum, and the absence of
// one never means anything: so a file that is damaged, or another store's, or another build's, only costs a new reading.

const HEAD = '';
const CHECKSUM_BYTES = 32;
const PARTS_IN_MEMORY_BYTES = 24 * 2 ** 20;
/** Another process may be writing the same entry, or reading the one that is replaced. */
const GRACE_MS = 60_000;

export interface Entry<Value> {
  stamp: string;
  value: Value;
}

/** A piece of an entry that is read only when it is needed: its hash, or its bytes where they could not be kept. */
export type Part<Value> = (Hash | Buffer) & { readonly holds?: Value };

export type PutPart = <Value>(value: Value) => Part<Value>;

/** The entry that names a part must be made again. */
export class LostPart extends Error {}

/** What was worked out from one store's records. Values are anything that `structuredClone` takes. */
export class StoreIndex {
  private readonly parts = new LRUCache<Hash | Buffer, { value: unknown }>({ maxSize: PARTS_IN_MEMORY_BYTES });

  /** With no database, nothing outlasts the process and nothing earlier is believed. */
  constructor(readonly database: Database | null = null) {}

  read<Value>(name: string): Entry<Value> | null {
    const bytes = this.database?.get(name, HEAD);
    if (!bytes) return null;
    const content = bytes.subarray(CHECKSUM_BYTES);
    return checksum(name, content).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? deserialize(content) : null;
  }

  /** `begunAt` is when the first of its parts was put. */
  write(name: string, stamp: string, value: unknown, begunAt = Date.now()): void {
    if (!this.database) return;
    const content = serialize({ stamp, value });
    this.database.put(name, HEAD, Buffer.concat([checksum(name, content), content]));
    this.database.sweep(name, begunAt - GRACE_MS);
  }

  putPart<Value>(name: string, value: Value): Part<Value> {
    const bytes = serialize(value);
    if (!this.database) return bytes;
    const hash = sha256(bytes);
    return this.database.put(name, hash, bytes) ? hash : bytes;
  }

  /** The value is shared, and must not be changed. Throws `LostPart`. */
  part<Value>(name: string, part: Part<Value>): Value {
    const known = this.parts.get(part);
    if (known) return known.value as Value;
    const bytes = typeof part === 'string' ? this.database?.get(name, part) : part;
    if (!bytes || (typeof part === 'string' && sha256(bytes) !== part)) throw new LostPart();
    const value = deserialize(bytes);
    this.parts.set(part, { value }, { size: bytes.length });
    return value;
  }
}

function checksum(name: string, content: Buffer): Buffer {
  return createHash('sha256').update(`${buildId()} ${name}\n`).update(content).digest();
}

const opened = new WeakMap<Store, StoreIndex>();

/** A folder or a bucket has a file in the user's cache. A backend of another kind has no place to be known by. */
export function indexOf(store: Store): StoreIndex {
  const { location } = store.backend;
  const hasPlace = isAbsolute(location) || location.startsWith('s3://');
  const path = (): string => join(cacheFolder('index'), `${sha256(location).slice(0, 32)}.sqlite`);
  const index = opened.get(store) ?? new StoreIndex(hasPlace ? new Database(path()) : null);
  opened.set(store, index);
  return index;
}

/** Nothing is lost: whoever needs it next reads the records again. */
export function dropIndex(store: Store): void {
  indexOf(store).database?.empty();
}
