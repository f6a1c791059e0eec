import type { Hash } from '../records/hash.js';
import type { PlanRecord } from '../records/plan.js';
import type { Contender, Placed } from '../report/ranking.js';
import type { Reach, RunSummary } from '../report/results.js';

export type Origin = 'measured' | 'imported' | 'sample';

/** Where a model's answers came from or, with no model named, a run's. */
export function originOf(plan: PlanRecord, model?: string): Origin {
  if (plan.origin === 'imported') return 'imported';
  const isSample = plan.models.some(({ id, endpoint }) => endpoint === 'sample' && (model ?? id) === id);
  return isSample ? 'sample' : 'measured';
}

/** A run at one moment, as boards need it. */
export interface TalliedRun {
  id: Hash;
  plan: PlanRecord;
  report: RunSummary;
  /** The hashes of the tasks as they were scored, and the scorers' versions. Only runs alike in both are ranked. */
  rubrics: Hash[];
  scorers: string[];
}

/** How many slots hold a draw. */
export function drawnIn({ models }: RunSummary): number {
  return models.reduce((sum, { planned, pending }) => sum + planned - pending, 0);
}

/** One model in one run. */
export interface Entry extends Contender {
  run: TalliedRun;
  origin: Origin;
  /** It was reached at an address of the owner's choosing, not at the provider's own. */
  custom: boolean;
}

export type Standing = Placed<Entry>;

/** Entries that were given the same tasks and judged in the same way. Nothing is ranked across boards. */
export interface Board {
  id: string;
  /** Its newest run, which names it. */
  run: TalliedRun;
  origin: Origin;
  entries: Entry[];
}

/** A model's best draw on one task with a scale. */
export interface Holder {
  model: string;
  origin: Origin;
  best: Reach;
  /** How many judged draws it is the best of. */
  draws: number;
}
