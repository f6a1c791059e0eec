import { type HashTable, HashTableWriter } from '../../indexing/hash-table.js';
import type { PutPart } from '../../indexing/store-index.js';
import type { PublishedRun } from '../../publication/publication.js';
import { rootsOf, walk } from '../../publication/walk.js';
import type { Hash } from '../../records/hash.js';
import { type AnyRecord, decodeToCarry } from '../../records/record.js';
import { type Reference, referencesOf } from '../../records/references.js';
import { PAGE_SIZE } from '../../records/snapshot.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';

/**
 * Gathers what `reachableBlobs` gives for a published run. The records of its standing slots are taken as they pass, and
 * the rest is walked a page at a time, so that nothing is read twice and what has been seen never fills the memory.
 */
export class BlobTableWriter {
  private readonly table: HashTableWriter<null>;
  private slots: FilledSlot[] = [];

  constructor(
    private readonly store: Store,
    put: PutPart,
  ) {
    this.table = new HashTableWriter(put);
  }

  /** `slots` are those of the run's last snapshot. */
  async *passing(slots: AsyncIterable<FilledSlot> | FilledSlot[]): AsyncGenerator<FilledSlot> {
    for await (const slot of slots) {
      if (this.slots.push(slot) === PAGE_SIZE) await this.walkSlots();
      yield slot;
    }
    await this.walkSlots();
  }

  /** `passed` are the pages of that snapshot. */
  async finish(published: PublishedRun, passed: Hash[]): Promise<HashTable<null> | null> {
    const pages = new Set<Hash>();
    await walk(rootsOf(published), async ({ hash, type }) => {
      if (type === 'page') pages.add(hash);
      return type === 'page' ? null : this.take({ hash, type });
    });
    for (const hash of pages) {
      const page = await this.take({ hash, type: 'page' });
      const rest = page?.type === 'page' && passed.includes(hash) ? { ...page, entries: [] } : page;
      await walk(rest ? referencesOf(rest) : [], (reference) => this.take(reference));
    }
    return this.table.finish();
  }

  private async walkSlots(): Promise<void> {
    const read = new Map<Hash, AnyRecord>();
    const roots: Reference[] = [];
    for (const { entry, draw, score } of this.slots.splice(0)) {
      read.set(entry.draw, draw);
      if (entry.score && score) read.set(entry.score, score);
      roots.push(...referencesOf({ type: 'page', format: 1, entries: [entry] }));
    }
    await walk(roots, (reference) => this.take(reference, read.get(reference.hash)));
  }

  private async take({ hash, type }: Reference, known?: AnyRecord): Promise<ReturnType<typeof decodeToCarry> | null> {
    this.table.add(hash, null);
    if (type === null) return null;
    return known?.type === type ? known : decodeToCarry(await this.store.getBlob(hash), type);
  }
}
