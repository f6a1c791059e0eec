import type { Files } from '../../rig/kinds/simulation/view/pins.js';
import type { Hash } from '../../rig/records/hash.js';
import type { FilledSlot } from '../../rig/store/slots.js';
import type { Narrowing, PlacesByTag } from './facets.js';
import type { DrawSummary } from './holdings.js';
import type { StrandedDraw } from './stranded.js';

export type { Narrowing };

// Whatever grows with the number of draws is asked for here, and answered from the index.

/** Which draws, and in what order. With no run or board, those of every run that makes pages. Newer runs come first. */
export interface DrawFilter extends Narrowing {
  /** `model`, `slot`, `tokens` or a score's name, with `-` before the last two for highest first. By default by task. */
  sort?: string;
}

export interface DrawQueries {
  /** The draw that counts in this one's slot, which is another if this one was superseded. */
  inSlotOf(id: string): Promise<DrawSummary | null>;
  /** Of the draws that count. */
  count(filter: DrawFilter): Promise<number>;
  page(filter: DrawFilter, offset: number, limit: number): Promise<DrawSummary[]>;
  /** Superseded draws included. */
  idsStartingWith(prefix: string, limit: number): Promise<Hash[]>;
  /** Places count through the runs in their order, and through each run as `page` lists it. */
  placesByTag(): Promise<PlacesByTag>;
  /** A draw of a run that could not be read. */
  stranded(id: string): Promise<StrandedDraw | null>;
  /** A run's filled slots with their records, in slot order: all, or one model's. */
  slots(run: Hash, model?: string): AsyncIterable<FilledSlot>;
  /** A run's draws in slot order, which is far cheaper than paging through them. */
  summaries(run: Hash): AsyncIterable<DrawSummary>;
  /** For an export or an audit, never for a page. */
  everyId(): AsyncIterable<Hash>;
}

/** What may be shown besides pages, withdrawals aside. */
export interface ExhibitQueries {
  /** The library pins of an artifact that may be framed. */
  artifact(hash: Hash): Promise<Files | null>;
  library(path: string): Promise<Hash | null>;
  hasPicture(hash: Hash): Promise<boolean>;
  everyArtifact(): AsyncIterable<Hash>;
  everyPicture(): AsyncIterable<Hash>;
}
