import { sha256 } from '../../../rig/records/hash.js';
import type { PlanRecord } from '../../../rig/records/plan.js';
import type { Contender, Placed } from '../../../rig/report/ranking.js';
import type { RunSummary } from '../../../rig/report/results.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { type Origin, originOf } from '../components/labels.js';

/** One model in one run. */
export interface Entry extends Contender {
  run: HeldRun;
  origin: Origin;
  /** It was reached at an address of the owner's choosing, not at the provider's own. */
  custom: boolean;
}

export type Standing = Placed<Entry>;

/** Entries that were given the same tasks and judged in the same way. Nothing is ranked across boards. */
export interface Board {
  id: string;
  /** Its newest run, which names it. */
  run: HeldRun;
  origin: Origin;
  entries: Entry[];
}

/** A competence check is a verdict on one endpoint, with pages of its own. It is never ranked or compared. */
export function isContest(plan: PlanRecord): boolean {
  return plan.kind !== 'competence';
}

export function entriesOf(run: HeldRun, report: RunSummary = run.report): Entry[] {
  const { models, tasks } = run.plan;
  return report.models.map((total, index) => ({
    run,
    total,
    rows: report.results
      .slice(index * tasks.length, (index + 1) * tasks.length)
      .sort((a, b) => (a.task < b.task ? -1 : 1)),
    origin: originOf(run.plan, total.model),
    custom: models[index]?.endpoint === 'custom',
  }));
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const tasksKey = ({ run, origin }: Entry): string => JSON.stringify([origin, run.plan.suite.cutoffs, run.rubrics]);
const judgingKey = ({ run, rows }: Entry): string => JSON.stringify([run.scorers, rows.map(({ basis }) => basis)]);
const modelKey = ({ total, custom }: Entry): string => `${custom} ${total.model}`;

/** Never the best run, which would reward trying again: the newest that is finished, or else the newest. */
function newestOfEachModel(entries: Entry[]): Entry[] {
  return [...groupBy(entries, modelKey).values()].flatMap(
    (runs) => runs.find(({ run }) => run.report.complete) ?? runs.slice(0, 1),
  );
}

function boardsOnSameTasks(key: string, entries: Entry[]): Board[] {
  // A run with no score at all has no basis. It joins the newest board, unranked, so that its cut-offs are in sight.
  const firstScored = entries.find(({ run }) => run.report.basis.length > 0);
  const alike = groupBy(entries, (entry) =>
    judgingKey(entry.run.report.basis.length > 0 ? entry : (firstScored ?? entry)),
  );
  return [...alike].flatMap(([judging, group]) => {
    const named = group.find(({ run }) => run.report.basis.length > 0) ?? group[0];
    if (!named) return [];
    return {
      id: sha256(key + judging).slice(0, 16),
      run: named.run,
      origin: named.origin,
      entries: newestOfEachModel(group),
    };
  });
}

const ORDER: Origin[] = ['measured', 'imported', 'sample'];

/** Measured boards first, and the widest of them first. */
export function boardsOf(holdings: Holdings): Board[] {
  return holdings.remember('boards', () => {
    const runs = holdings.runs.filter(({ plan, draws }) => isContest(plan) && draws.length > 0);
    const entries = runs.flatMap((run) => entriesOf(run));
    return [...groupBy(entries, tasksKey)]
      .flatMap(([key, group]) => boardsOnSameTasks(key, group))
      .sort((a, b) => ORDER.indexOf(a.origin) - ORDER.indexOf(b.origin) || b.entries.length - a.entries.length);
  });
}
