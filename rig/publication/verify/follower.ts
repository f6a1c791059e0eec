import pMap from 'p-map';
import type { Hash } from '../../records/hash.js';
import type { AnyRecord, RecordOf, RecordType } from '../../records/record.js';
import { type Reference, referencesOf } from '../../records/references.js';
import type { SlotEntry, SnapshotRecord } from '../../records/snapshot.js';
import { runKeys } from '../../store/runs.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import { pointersOfEntry } from '../pointers.js';
import type { Inspector } from './inspector.js';

const RECENT = 512;

/**
 * Follows references to their ends, in memory that does not grow with the number of draws: it remembers what a whole
 * run shares, and of draws, scores, ratings and content only the last few.
 */
export class Follower {
  private readonly shared = new Map<string, Promise<AnyRecord | null>>();
  private readonly recent = new Map<string, Promise<AnyRecord | null>>();

  /** With `hashed`, every blob in the store has been hashed already, and content need only be there. */
  constructor(
    private readonly inspector: Inspector,
    private readonly hashed: boolean,
  ) {}

  /** The record, once everything beneath it has been checked. Null when it is damaged or not understood. */
  record<Type extends RecordType>(hash: Hash, type: Type, neededBy: string): Promise<RecordOf<Type> | null> {
    return this.follow({ hash, type }, neededBy) as Promise<RecordOf<Type> | null>;
  }

  follow(reference: Reference, neededBy: string): Promise<AnyRecord | null> {
    const { hash, type } = reference;
    const memory = type === null || ['draw', 'score', 'rating'].includes(type) ? this.recent : this.shared;
    const known = memory.get(type + hash);
    if (known) return known;
    if (this.recent.size >= RECENT) this.recent.clear();
    const checked = type ? this.checkRecord(hash, type, neededBy) : this.checkContent(hash, neededBy);
    memory.set(type + hash, checked);
    return checked;
  }

  private async checkContent(hash: Hash, neededBy: string): Promise<null> {
    const isKnownGood = this.hashed && (await this.inspector.store.hasBlob(hash));
    if (!isKnownGood) await this.inspector.check(hash, neededBy);
    return null;
  }

  private async checkRecord(hash: Hash, type: string, neededBy: string): Promise<AnyRecord | null> {
    const record = await this.inspector.record(hash, type, neededBy);
    if (!record) return null;
    for (const reference of referencesOf(record)) {
      if (record.type !== 'run' || !record.pages.includes(reference.hash))
        await this.follow(reference, `${type} ${hash}`);
    }
    if (record.type === 'run') await this.checkPages(hash, record);
    if (record.type === 'sheet') {
      for (const rating of record.references.filter((listed) => listed.type === 'rating'))
        await this.inspector.expectPointer(runKeys.ratings(record.plan) + rating.hash, `sheet ${hash}`);
    }
    return record.type === 'unknown' ? null : record;
  }

  private async checkPages(id: Hash, snapshot: SnapshotRecord): Promise<void> {
    const neededBy = `snapshot ${id}`;
    for (const hash of snapshot.pages) {
      const page = await this.inspector.record(hash, 'page', neededBy);
      const check = (entry: SlotEntry): Promise<void> => this.checkEntry(snapshot.plan, entry, neededBy);
      if (page?.type === 'page') await pMap(page.entries, check, { concurrency: READS_AT_ONCE });
      for (const reference of page?.references ?? []) await this.follow(reference, `page ${hash}`);
    }
  }

  /** What has a pointer is followed from there, so only a slot that lost one needs reading here. */
  private async checkEntry(run: Hash, entry: SlotEntry, neededBy: string): Promise<void> {
    let isWhole = true;
    for (const key of pointersOfEntry(run, entry))
      isWhole = (await this.inspector.expectPointer(key, neededBy)) && isWhole;
    if (isWhole) return;
    for (const reference of referencesOf({ type: 'page', format: 1, entries: [entry] })) {
      await this.follow(reference, neededBy);
    }
  }
}
