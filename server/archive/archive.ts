import type { Publication, PublishedRun } from '../../rig/audit/publication.js';
import type { Outcome } from '../../rig/records/draw.js';
import type { Hash } from '../../rig/records/hash.js';
import type { PlanRecord } from '../../rig/records/plan.js';
import type { Measure } from '../../rig/records/score.js';
import type { FindingRecord, SlotEntry } from '../../rig/records/snapshot.js';
import type { Store } from '../../rig/store/store.js';

export type MeasureSummary =
  { state: 'scored'; points: number; max: number; passed: boolean } | { state: Exclude<Measure['state'], 'scored'> };

/** What lists need to know of the draw that counts in a slot. The rest stays in the store. */
export interface DrawSummary {
  id: Hash;
  run: Hash;
  entry: SlotEntry;
  model: string;
  task: string;
  /** Which draw of this model on this task, from 0. */
  repeat: number;
  status: Outcome['status'];
  reason: string | null;
  /** Null when the draw has no verdict. */
  passed: boolean | null;
  artifact: Hash | null;
  thumbnail: Hash | null;
  measures: Record<string, MeasureSummary>;
  outputTokens: number | null;
}

export interface ArchivedFinding {
  id: Hash;
  record: FindingRecord;
}

export interface ArchivedRun {
  id: Hash;
  plan: PlanRecord;
  /** In slot order. */
  draws: DrawSummary[];
  /** Oldest first. */
  findings: ArchivedFinding[];
  /** The snapshot that the figures come from; null when they come from the run as it stands in the store. */
  snapshot: Hash | null;
  published: PublishedRun | null;
}

/** Everything that a page may know. It never changes: a change in the store gives a new archive. */
export interface Archive {
  /** Newest first. In a public archive, only what the log names. */
  runs: readonly ArchivedRun[];
  publication: Publication;
  /** Reads blobs and records by hash. It cannot write, and refuses what is withdrawn or, in public, unpublished. */
  store: Store;
  run(id: string): ArchivedRun | undefined;
  /** Computes once for this archive, so that a page's cost does not grow with it. Only recent keys are kept. */
  remember<Value>(key: string, compute: () => Value): Value;
}
