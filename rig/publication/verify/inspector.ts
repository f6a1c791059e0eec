import { codeOf, messageOf } from '../../records/errors.js';
import { type Hash, sha256 } from '../../records/hash.js';
import { type AnyRecord, decodeToCarry, type UnknownRecord } from '../../records/record.js';
import { blobKey, exactBytes, type StoredBlob } from '../../store/blob-forms.js';
import { lineEndingsAdvice } from '../../store/line-endings.js';
import { COUNTS_PREFIX } from '../../store/recovery/counts.js';
import { BLOB_PREFIX, type Store } from '../../store/store.js';
import type { Log } from '../log/log.js';

export interface Damage {
  /** A blob's hash, or a key of the store. */
  object: string;
  problem: 'corrupt' | 'missing' | 'malformed' | 'pointer' | 'log' | 'unfinished';
  message: string;
  repaired: boolean;
}

/** Gives a blob's bytes from somewhere else, or null. They are hashed before they are kept. */
export type SpareBlobs = (hash: Hash) => Promise<Buffer | StoredBlob | null>;

/** An answer of no bytes is an empty file, and is dropped with the pointers. */
const EMPTY_BLOB = sha256('');
const POINTER_MISSING = 'This pointer is missing';

/** `repair` mends it from what the store holds. */
export function needsNoSpare({ object, message }: Damage): boolean {
  return object === EMPTY_BLOB || message.startsWith(POINTER_MISSING) || object.startsWith(COUNTS_PREFIX);
}

/** Reads a store's blobs, noting damage where an ordinary reader would stop, and repairing it when it can. */
export class Inspector {
  /** Content that the log has withdrawn. It may be gone, and is never brought back. */
  withdrawn: ReadonlySet<Hash> = new Set();
  /** Set once the log has been read. */
  log: Log | null = null;
  readonly damage = new Map<string, Damage>();
  /** Records that only a later release understands. They are followed all the same. */
  readonly unknown = new Set<Hash>();

  constructor(
    readonly store: Store,
    readonly mends: boolean,
    private readonly spare: SpareBlobs | null = null,
  ) {}

  report(object: string, problem: Damage['problem'], message: string, repaired = false): void {
    if (!this.damage.has(object)) this.damage.set(object, { object, problem, message, repaired });
  }

  /** The blob as it is kept, or null when it is damaged beyond repair. `neededBy` names what points to it. */
  async check(hash: Hash, neededBy: string | null): Promise<StoredBlob | null> {
    const isCorrupt = (error: unknown): 'corrupt' => {
      if (codeOf(error) === 'corrupt') return 'corrupt';
      throw error;
    };
    const found = await this.store.findStored(hash).catch(isCorrupt);
    if (found && found !== 'corrupt') return found;
    // A blob that nothing is known to need may have been removed since it was listed.
    if ((!found && !neededBy) || this.withdrawn.has(hash) || this.damage.get(hash)?.repaired === false) return null;

    const plain = found && (await this.store.backend.get(BLOB_PREFIX + hash));
    const spare = await this.restore(hash);
    if (found) {
      const advice = plain ? lineEndingsAdvice(plain, hash) : '';
      this.report(hash, 'corrupt', `Its bytes do not match its hash.${advice}`, spare !== null);
    } else this.report(hash, 'missing', `It is missing, and ${neededBy} needs it.`, spare !== null);
    return spare;
  }

  /** Puts a whole blob in place of whatever the store has, if one can be had. */
  async restore(hash: Hash): Promise<StoredBlob | null> {
    if (!this.mends) return null;
    const given = hash === EMPTY_BLOB ? Buffer.alloc(0) : ((await this.spare?.(hash)) ?? null);
    const spare = Buffer.isBuffer(given) ? { hash, compressed: false, bytes: given } : given;
    if (spare?.hash !== hash || !(await exactBytes(spare))) return null;
    await this.store.backend.put(blobKey(spare), spare.bytes);
    await this.store.backend.remove(blobKey({ hash, compressed: !spare.compressed }));
    return spare;
  }

  /** The exact bytes, for a record. */
  async read(hash: Hash, neededBy: string): Promise<Buffer | null> {
    const stored = await this.check(hash, neededBy);
    return stored?.compressed ? exactBytes(stored) : (stored?.bytes ?? null);
  }

  async record(hash: Hash, type: string, neededBy: string): Promise<AnyRecord | UnknownRecord | null> {
    const bytes = await this.read(hash, neededBy);
    try {
      const record = bytes && decodeToCarry(bytes, type);
      if (record?.type === 'unknown') this.unknown.add(hash);
      return record;
    } catch (error) {
      if (codeOf(error) !== 'corrupt') throw error;
      this.report(hash, 'malformed', messageOf(error));
      return null;
    }
  }

  /** False when the pointer was lost. A repair writes it again, since a pointer holds nothing but its name. */
  async expectPointer(key: string, neededBy: string): Promise<boolean> {
    if (await this.store.backend.has(key)) return true;
    await this.lostPointer(key, `${neededBy} needs it`);
    return false;
  }

  async lostPointer(key: string, because: string): Promise<void> {
    if (this.mends) await this.store.point(key);
    this.report(key, 'pointer', `${POINTER_MISSING}, and ${because}.`, this.mends);
  }
}
