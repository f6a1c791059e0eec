import type { JsonObject } from '../../records/canonical.js';
import type { Hash } from '../../records/hash.js';
import type { TaskRecord } from '../../records/plan.js';
import type { Measure } from '../../records/score.js';
import type { Rubric } from './rubric.js';

export type BrowserMeasure = 'live' | 'physics';

export interface Examination {
  task: TaskRecord;
  rubric: Rubric;
  artifact: Buffer | null;
  seed: Hash;
  /**
   * A `control` gets no knock-out and keeps no evidence. Neither an `import` nor a `file` scored on its own was
   * asked for the physics hook, but the latter joins no mean, so a hook that it does have is measured.
   */
  subject: 'draw' | 'import' | 'file' | 'control';
  /** The files of an earlier score of this artifact, whose pinned libraries an audit uses. */
  earlierFiles?: Record<string, Hash>;
  /** An earlier score has the knock-out, which a new one would otherwise hide. */
  hadKnockout?: boolean;
}

export interface Measured {
  measures: Partial<Record<BrowserMeasure, Measure>>;
  files: Record<string, Hash>;
}

/** The measures that need a browser. */
export interface Probe {
  environment: { chromium: string; processor: string };
  /** The browser's files and flags, or null if they cannot be seen. */
  installation(): Promise<JsonObject | null>;
  examine(examination: Examination, measures: BrowserMeasure[]): Promise<Measured>;
  close(): Promise<void>;
}

/** `why` goes into each score that is not measured, so it names nothing of this machine. */
export type ProbeOrReason = { probe: Probe } | { probe: null; why: string; notice: string | null };
