import type { Hash } from '../records/hash.js';
import type { PlanModel, PlanRecord, TaskRecord } from '../records/plan.js';
import { entrantOf } from '../report/entrant-names.js';
import { groupBy } from '../stats/group-by.js';
import { sum } from '../stats/tally.js';
import type { Store } from '../store/store.js';
import { countingRuns } from './indexed/stored-runs.js';
import { erasOf } from './v2/eras.js';
import { answersIn, type Portion } from './v2/portion.js';
import { byEntrant } from './v2/rows.js';

export interface HeldDraws {
  /**
   * By model and then by task, as a plan's `counts`: the answers to the task's prompt that the entrant's row holds.
   * Cut-offs were paid for, and count. So do answers that only need scoring or rescoring. Errors do not.
   */
  counts: number[][];
  /** Runs in which `resume` would add to those cells, newest first, with the slots that are empty or hold an error. */
  unfinished: { run: Hash; pending: number; errors: number }[];
}

/** Of every run that counts on the suite's board of measured results, newest first. Retired runs hold nothing. */
export async function suitePortions(store: Store, suite: { name: string; tasks: TaskRecord[] }): Promise<Portion[]> {
  const wanted = (plan: PlanRecord): boolean =>
    plan.origin !== 'imported' && plan.suite.name === suite.name && plan.kind === suite.tasks[0]?.kind;
  return (await countingRuns(store, wanted)).flatMap(({ run }) => run.portions);
}

/** What some cells hold already, so that nothing is bought twice. */
export function heldDraws(portions: Portion[], tasks: TaskRecord[], models: PlanModel[]): HeldDraws {
  const wanted = models.map(entrantOf);
  const entrants = byEntrant(portions);
  const answering = (among: Portion[], { id, prompt }: TaskRecord): Portion[] =>
    among.filter(({ task: { record } }) => record.id === id && record.prompt === prompt);
  const counts = wanted.map((entrant) => {
    const present = erasOf(entrants.get(entrant) ?? []).at(-1)?.portions ?? [];
    return tasks.map((task) => sum(answering(present, task).map(answersIn)));
  });
  const open = portions.filter(
    (portion) =>
      portion.pending + portion.errors > 0 &&
      wanted.includes(entrantOf(portion.model)) &&
      tasks.some((task) => answering([portion], task).length > 0),
  );
  const unfinished = [...groupBy(open, ({ run }) => run)].map(([run, own]) => ({
    run,
    pending: sum(own.map(({ pending }) => pending)),
    errors: sum(own.map(({ errors }) => errors)),
  }));
  return { counts, unfinished };
}
