import type { PublishedRun } from '../../publication/publication.js';
import type { Retirement } from '../../publication/retirement.js';
import type { Hash } from '../../records/hash.js';
import type { Rating } from '../../records/rating.js';
import type { ControlsRecord } from '../../records/score.js';
import type { FindingRecord, SlotEntry } from '../../records/snapshot.js';
import type { Failure } from '../../report/failures.js';
import type { TalliedRun } from '../board.js';
import type { JudgedDraw } from '../outcome.js';
import type { MeasureSummary } from '../v1/marks/draws.js';
import type { Portion } from '../v2/portion.js';
import type { DrawRating } from '../v2/suite-board.js';

/** What lists need to know of the draw that counts in a slot. The rest stays in the store. */
export interface DrawSummary extends JudgedDraw {
  id: Hash;
  run: Hash;
  entry: SlotEntry;
  model: string;
  task: string;
  /** Which draw of this model on this task, from 0. */
  repeat: number;

  reason: string | null;
  /** Its score is of other versions than those that the run's figures count, so `measures` is empty. */
  outdated: boolean;
  artifact: Hash | null;
  thumbnail: Hash | null;
  measures: Record<string, MeasureSummary>;
  outputTokens: number | null;
  /** The part of its run that it is pooled with. `whereIs` says where that stands on the boards. */
  portion: Portion;
  /** By its own score, whatever the rest of its run was scored with. It is what a board counts. */
  verdict: boolean | null;
  /** Null unless `verdict` is false. */
  failure: Failure | null;
}

export interface HeldFinding {
  id: Hash;
  record: FindingRecord;
}

export interface RunVersion extends Pick<TalliedRun, 'report' | 'rubrics' | 'scorers'> {
  snapshot: Hash;
  publishedAt: string;
}

/** What people have said of a run. It changes without any of its draws being read again. */
export interface Opinions {
  /** Null while it counts on the boards. */
  retired: Retirement | null;
  /** Oldest first, with those that were replaced. */
  ratings: Rating[];
  /** Those that stand, of the draws that count in their slots. */
  ratingsByPortion: Map<Portion, DrawRating[]>;
}

/** It holds no draw, only totals of them. */
export interface HeldRun extends TalliedRun, Opinions {
  /** The controls that vouched for the scores, by task. */
  controls: Map<string, { id: Hash; record: ControlsRecord }[]>;
  /** Its draws, in the parts that boards pool. */
  portions: Portion[];
  /** Oldest first. */
  findings: HeldFinding[];
  /** The snapshot that the figures come from; null when they come from the run as it stands in the store. */
  snapshot: Hash | null;
  published: PublishedRun | null;
  /** Each published version of its figures, oldest first. Empty unless a correction has changed them. */
  versions: RunVersion[];
}
