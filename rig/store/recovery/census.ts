import pMap from 'p-map';
import { type Hash, isHash, sha256 } from '../../records/hash.js';
import { referencesOf } from '../../records/references.js';
import { blobAt } from '../blob-forms.js';
import { forEachKey } from '../each-key.js';
import { READS_AT_ONCE } from '../slots.js';
import { BLOB_PREFIX, type Store } from '../store.js';
import { mayBeCheckpoint, mayBeRecord } from './lookalikes.js';
import { asRecord, type Stray, strayOf } from './stray.js';
import { readTraces, type Traces } from './traces.js';

/** Each key under these ends in the hash of what it points to. */
const POINTER_PREFIXES = ['plans/', 'runs/', 'log/heads/'];

/** 52 bits, which tell a store's records apart in less memory than their hashes. */
const fingerprint = (hash: Hash): number => Number.parseInt(hash.slice(0, 13), 16);

export interface Strays {
  records: Map<Hash, Stray>;
  /** The log entries among the blobs. */
  entries: Hash[];
  /** Those that another record refers to as a record, which it could do only once they had a pointer. */
  named: Set<Hash>;
  /** How many blobs only read as such records, and are content. */
  lookalikes: number;
  traces: Traces;
}

interface Suspect {
  type: string;
  stray: Stray | null;
  /** The other suspects that it refers to, and whether as records. */
  refers: [Hash, boolean][];
  referrers: number;
  isNamed: boolean;
  isContent: boolean;
}

/** Is shown a store's blobs, and finds the records among them that no pointer leads to. */
export class Census {
  private readonly suspects = new Map<Hash, Suspect>();

  private constructor(
    private readonly store: Store,
    private readonly pointed: Set<number>,
    private readonly logged: readonly Hash[],
  ) {}

  /** `logged` are the blobs of the log, which need no pointers. */
  static async begin(store: Store, logged: readonly Hash[] = []): Promise<Census> {
    const pointed = new Set(logged.map(fingerprint));
    for (const prefix of POINTER_PREFIXES) {
      for await (const key of store.backend.list(prefix)) pointed.add(fingerprint(key.slice(-64)));
    }
    return new Census(store, pointed, logged);
  }

  /** Reads every blob that could be such a record. No record is compressed. */
  static async take(store: Store, logged?: readonly Hash[]): Promise<Strays> {
    const census = await Census.begin(store, logged);
    await forEachKey(store, BLOB_PREFIX, async (key) => {
      const blob = blobAt(key);
      if (!blob || blob.compressed || census.pointed.has(fingerprint(blob.hash))) return;
      const bytes = await census.read(blob.hash);
      if (bytes) census.see(blob.hash, bytes);
    });
    return census.finish();
  }

  /** The bytes must match the hash. */
  see(hash: Hash, bytes: Buffer): void {
    if (this.pointed.has(fingerprint(hash))) return;
    const found = mayBeRecord(bytes) ? asRecord(bytes) : null;
    if (!found && !mayBeCheckpoint(bytes)) return;
    const stray: Stray | null = found ? strayOf(found.record) : { type: 'checkpoint' };
    const type = found?.type ?? 'checkpoint';
    this.suspects.set(hash, { type, stray, refers: [], referrers: 0, isNamed: false, isContent: false });
  }

  async finish(): Promise<Strays> {
    const traces = await readTraces(this.store);
    const strays: Strays = { records: new Map(), entries: [], named: new Set(), lookalikes: 0, traces };
    if (![...this.suspects.values()].some(({ stray }) => stray)) return strays;
    await this.hearReferences();
    for (const { id } of traces.writtenOff) this.tell([[id, true]]);
    for (const run of traces.planned) this.tell([[run, true]]);

    // Content may itself read as a record that calls another content, and has no say. So each is judged after all
    // that refer to it. Hashes allow no circle.
    const ready = [...this.suspects].filter(([, { referrers }]) => referrers === 0);
    for (const [hash, { type, stray, refers, isNamed, isContent }] of ready) {
      const isRecord = isNamed || !(isContent || traces.lookalikes.has(hash));
      if (isRecord) this.tell(refers);
      if (isRecord && stray) strays.records.set(hash, stray);
      if (isRecord && type === 'entry') strays.entries.push(hash);
      if (isNamed) strays.named.add(hash);
      if (!isRecord && stray) strays.lookalikes++;
      for (const [id] of refers) {
        const suspect = this.suspects.get(id);
        if (suspect && --suspect.referrers === 0) ready.push([id, suspect]);
      }
    }
    return strays;
  }

  private async read(hash: Hash): Promise<Buffer | null> {
    const bytes = isHash(hash) ? await this.store.backend.get(BLOB_PREFIX + hash) : null;
    return bytes && (mayBeRecord(bytes) || mayBeCheckpoint(bytes)) && sha256(bytes) === hash ? bytes : null;
  }

  private async referencesFrom(hash: Hash): Promise<Suspect['refers']> {
    const bytes = await this.read(hash);
    const found = bytes && asRecord(bytes);
    const references = found ? referencesOf(found.record) : [];
    return references.filter((to) => this.suspects.has(to.hash)).map((to) => [to.hash, to.type !== null]);
  }

  private tell(references: Suspect['refers']): void {
    for (const [hash, asRecord] of references) {
      const suspect = this.suspects.get(hash);
      if (suspect) suspect[asRecord ? 'isNamed' : 'isContent'] = true;
    }
  }

  private async hearReferences(): Promise<void> {
    const hearTrusted = async (hash: Hash): Promise<void> => this.tell(await this.referencesFrom(hash));
    for (const prefix of POINTER_PREFIXES) await forEachKey(this.store, prefix, (key) => hearTrusted(key.slice(-64)));
    await pMap(this.logged, hearTrusted, { concurrency: READS_AT_ONCE });
    const hearSuspect = async ([hash, suspect]: [Hash, Suspect]): Promise<void> => {
      suspect.refers = await this.referencesFrom(hash);
      for (const [id] of suspect.refers) (this.suspects.get(id) as Suspect).referrers++;
    };
    await pMap(this.suspects, hearSuspect, { concurrency: READS_AT_ONCE });
  }
}
