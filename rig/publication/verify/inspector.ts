import { codeOf, messageOf } from '../../records/errors.js';
import { type Hash, sha256 } from '../../records/hash.js';
import { type AnyRecord, decodeToCarry, type UnknownRecord } from '../../records/record.js';
import { BLOB_PREFIX, type Store } from '../../store/store.js';

export interface Damage {
  /** A blob's hash, or a key of the store. */
  object: string;
  problem: 'corrupt' | 'missing' | 'malformed' | 'pointer' | 'log';
  message: string;
  repaired: boolean;
}

/** Gives a blob's bytes from somewhere else, or null. They are hashed before they are kept. */
export type SpareBlobs = (hash: Hash) => Promise<Buffer | null>;

/** Reads a store's blobs, noting damage where an ordinary reader would stop, and repairing it when it can. */
export class Inspector {
  /** Content that the log has withdrawn. It may be gone, and is never brought back. */
  withdrawn: ReadonlySet<Hash> = new Set();
  readonly damage = new Map<string, Damage>();
  /** Records that only a later release understands. They are followed all the same. */
  readonly unknown = new Set<Hash>();

  constructor(
    readonly store: Store,
    private readonly spare: SpareBlobs | null,
  ) {}

  report(object: string, problem: Damage['problem'], message: string, repaired = false): void {
    if (!this.damage.has(object)) this.damage.set(object, { object, problem, message, repaired });
  }

  /** The blob's bytes, or null when they are damaged beyond repair. `neededBy` names what points to it. */
  async read(hash: Hash, neededBy: string | null): Promise<Buffer | null> {
    const bytes = await this.store.backend.get(BLOB_PREFIX + hash);
    if (bytes && sha256(bytes) === hash) return bytes;
    // A blob that nothing is known to need may have been removed since it was listed.
    if ((!bytes && !neededBy) || this.withdrawn.has(hash) || this.damage.get(hash)?.repaired === false) return null;

    const spare = (await this.spare?.(hash)) ?? null;
    const repaired = spare !== null && sha256(spare) === hash;
    if (repaired) await this.store.backend.put(BLOB_PREFIX + hash, spare);
    if (bytes) this.report(hash, 'corrupt', 'Its bytes do not match its hash.', repaired);
    else this.report(hash, 'missing', `It is missing, and ${neededBy} needs it.`, repaired);
    return repaired ? spare : null;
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
    if (this.spare) await this.store.point(key);
    this.report(key, 'pointer', `This pointer is missing, and ${neededBy} needs it.`, this.spare !== null);
    return false;
  }
}
