import type { Files } from '../../rig/kinds/simulation/view/pins.js';
import type { Publication, PublishedRun } from '../../rig/publication/publication.js';
import type { Outcome } from '../../rig/records/draw.js';
import type { Hash } from '../../rig/records/hash.js';
import type { PlanRecord } from '../../rig/records/plan.js';
import type { ControlsRecord, Measure } from '../../rig/records/score.js';
import type { FindingRecord, SlotEntry } from '../../rig/records/snapshot.js';
import type { RunSummary } from '../../rig/report/results.js';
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

export interface HeldFinding {
  id: Hash;
  record: FindingRecord;
}

/** What may be shown besides pages. Earlier scores and controls count too, since a link must never break. */
export interface Exhibits {
  /** Each artifact that may be framed, with its library pins. */
  artifacts: Map<Hash, Files>;
  libraries: Map<string, Hash>;
  pictures: Set<Hash>;
}

/** What is learned by reading every slot of a run. */
export interface RunContents {
  /** Every figure that a page shows comes from here. */
  report: RunSummary;
  /** By task, then by model, in the plan's order. */
  draws: DrawSummary[];
  /** The same draws by model, then by task. */
  cells: Map<string, Map<string, DrawSummary[]>>;
  /** For any draw of the run, superseded or not, the draw that counts in its slot. */
  slots: Map<Hash, DrawSummary>;
  /** The controls that vouched for the scores, by task. */
  controls: Map<string, { id: Hash; record: ControlsRecord }[]>;
  /** The hashes of the tasks as they were scored, and the scorers' versions. Only runs alike in both are ranked. */
  rubrics: Hash[];
  scorers: string[];
  exhibits: Exhibits;
}

export interface RunVersion {
  snapshot: Hash;
  publishedAt: string;
  report: RunSummary;
}

export interface HeldRun extends RunContents {
  id: Hash;
  plan: PlanRecord;
  /** Oldest first. */
  findings: HeldFinding[];
  /** The snapshot that the figures come from; null when they come from the run as it stands in the store. */
  snapshot: Hash | null;
  published: PublishedRun | null;
  /** Each published version of its figures, oldest first. Empty unless a correction has changed them. */
  versions: RunVersion[];
}

/** Everything that a page may know. It never changes: a change in the store gives new holdings. */
export interface Holdings {
  /** Newest first. In public, only what the log names. */
  runs: readonly HeldRun[];
  /** Runs that are left out because their records could not be read. */
  unreadable: readonly Hash[];
  publication: Publication;
  /** Reads blobs and records by hash. It cannot write, and refuses what is withdrawn or, in public, unpublished. */
  store: Store;
  run(id: string): HeldRun | undefined;
  /** Computes once for these holdings, so that a page's cost does not grow with them. Only recent keys are kept. */
  remember<Value>(key: string, compute: () => Value): Value;
}
