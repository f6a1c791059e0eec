import type { z } from 'zod';
import type { JsonObject } from '../records/canonical.js';
import type { Outcome } from '../records/draw.js';
import type { Hash } from '../records/hash.js';
import type { TaskRecord } from '../records/plan.js';
import type { ControlResult, Measure } from '../records/score.js';
import type { Versions } from '../records/versions.js';
import type { Store } from '../store/store.js';
import type { VersionList } from '../versions/family.js';

export interface FreezeContext {
  id: string;
  /** Paths in the suite file are relative to this folder, and controls are in its `controls/<id>/`. */
  folder: string;
  store: Store;
}

/** A kind's share of a task record. Everything that scoring needs is in here, controls included. */
export interface FrozenTask {
  prompt: string;
  rubric: JsonObject;
  files: Record<string, Hash>;
}

export interface Submission {
  answer: Buffer;
  /** Made elsewhere, from a prompt that may not be the task's. */
  imported: boolean;
  /** An import that is scored alone and joins no mean, so whatever it happens to offer (a physics hook) is measured. */
  alone?: boolean;
  /** Seeds whatever scoring picks at random. It is the draw's id, which the model cannot have known. */
  seed: Hash;
  /** The `files` of an earlier score of this draw, so that scoring again keeps the libraries that it pinned. */
  files?: Record<string, Hash>;
  /** The measures of an earlier score by the same versions, so that evidence once asked for is taken again. */
  measures?: Record<string, Measure>;
}

export interface Judgement {
  artifact: Hash | null;
  rule: string;
  /** Every measure of the kind, each in its own state. */
  measures: Record<string, Measure>;
  files: Record<string, Hash>;
}

export interface ScorerOptions {
  /** Holds the tasks' files, and receives artifacts and evidence. */
  store: Store;
  /** False leaves out every measure that needs a browser. */
  browser: boolean;
  /** The user accepts running generated code with no sandbox. */
  unsandboxed?: boolean;
  /** Whether to take knock-out evidence, which earns no points. By default only `live/1` does, or a score that had it. */
  knockout?: boolean;
  /** Take nothing from the network, and run nothing from the store outside the browser's sandbox. For audits. */
  untrusted?: boolean;
  /** By family, such as `{ code: 'code/1' }`; the newest by default. One that this release lacks is an error. */
  versions?: Versions;
}

/** What a scorer must offer for a pass of its controls to be remembered. */
export interface Recall {
  /** All that the task's controls depend on besides the task, this package and the machine. Null if that is not known. */
  conditions(task: TaskRecord): Promise<JsonObject | null>;
  /** Runs only the controls that must earn this measure's points. */
  spotCheck(task: TaskRecord, measure: string): Promise<ControlResult[]>;
}

export interface Scorer {
  /** The measures that it takes here, such as only `code` on a machine with no browser. */
  measures: string[];
  /** What the user should know about measures that it leaves out. */
  notices: string[];
  /** What its results depend on and no version can freeze, such as the browser's build. */
  environment?: Record<string, string>;
  /** Runs the task's controls for every measure taken. A missing control is a result that is not `ok`. */
  controls(task: TaskRecord): Promise<ControlResult[]>;
  /** Without it, the controls are run every time. */
  recall?: Recall;
  /** May be called many times at once. A check that breaks gives `check_failed`; only a failing store throws. */
  score(task: TaskRecord, submission: Submission): Promise<Judgement>;
  close(): Promise<void>;
}

export interface AgentContext {
  store: Store;
  command: string;
  unsandboxed: boolean;
  signal: AbortSignal;
}

export interface AgentResult {
  outcome: Outcome;
  answer: Buffer;
  transcript: Buffer;
}

/** One kind of task; its `Traits` are listed with it in kinds.ts. `Fields` is what a suite file says of a task, besides its `id`, `title` and `tags`. */
export interface Kind<Fields = unknown> {
  name: string;
  /** In the order shown. */
  measures: string[];
  /** Everything with versions that its scores depend on. */
  families: VersionList[];
  /** A `z.strictObject`. Its messages and descriptions reach the user and the JSON Schema. */
  fields: z.ZodType<Fields>;
  freeze(fields: Fields, context: FreezeContext): Promise<FrozenTask>;
  openScorer(options: ScorerOptions): Promise<Scorer>;
  /** Which of a score's measures are advisory. It needs no browser, so that every audit can hold a score to it. */
  advisoryIn?(task: TaskRecord, measures: Record<string, Measure>, versions: Versions): string[];
  /** Whether an import, which has no stop reason, seems to end early. */
  looksCutOff?(answer: Buffer, versions: Versions | undefined): Promise<boolean>;
  /** Lets a command line solve the task in place of a model. */
  runAgent?(task: TaskRecord, context: AgentContext): Promise<AgentResult>;
  /** What `publish` warns of for runs of this kind. */
  publishWarning?: string;
}
