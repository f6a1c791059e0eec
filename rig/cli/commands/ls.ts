import type { Command } from 'commander';
import { readRuns } from '../../boards/indexed/stored-runs.js';
import { shortId } from '../../records/hash.js';
import type { PlanModel, PlanRecord } from '../../records/plan.js';
import { entrantNames, entrantOf } from '../../report/entrant-names.js';
import { addCounts } from '../../report/rows.js';
import { textTable } from '../../report/table.js';
import { countsText, NO_VALUE } from '../../report/wording.js';
import { openBatches } from '../../store/batches.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';
import { warnOfShortRuns } from '../short-runs.js';
import { UnreadableRuns } from '../unreadable-runs.js';

/** Each model's name, with what sets it apart from its namesakes in the other runs. */
function labelsByPlan(plans: PlanRecord[]): Map<PlanModel | undefined, string | undefined> {
  const keyOf = (model: PlanModel): string => `${entrantOf(model)} ${model.id}`;
  const models = plans.flatMap((plan) => plan.models);
  const distinct = [...new Map(models.map((model) => [keyOf(model), model]))];
  const names = entrantNames(distinct.map(([, model]) => model));
  const byKey = new Map(distinct.map(([key], index) => [key, names[index]]));
  return new Map(models.map((model) => [model, byKey.get(keyOf(model))]));
}

async function list(store: Store, flags: CommonFlags): Promise<void> {
  const unreadable = new UnreadableRuns();
  const [indexed, batches] = await Promise.all([readRuns(store, { onUnreadable: unreadable.add }), openBatches(store)]);
  const stored = indexed.runs.map(({ run }) => run);
  await warnOfShortRuns(store, stored);
  const labels = labelsByPlan(stored.map(({ plan }) => plan));
  const runs = [];
  for (const { id: run, plan, report, retired } of stored) {
    const { complete, basis, models } = report;
    const { createdAt, kind, origin, suite, tasks } = plan;
    const names = { models: models.map(({ model }) => model), tasks: tasks.map(({ id }) => id) };
    const entrants = models.map(({ model, entrant, settings, endpoint, address }, index) => ({
      model,
      entrant,
      label: labels.get(plan.models[index]) ?? model,
      settings,
      endpoint,
      address,
    }));
    const state = { complete, retired, inBatch: batches.get(run)?.requests ?? 0, basis };
    runs.push({ run, createdAt, suite: suite.name, kind, origin, ...names, entrants, ...state, ...addCounts(models) });
  }
  if (flags.json) return printJson({ runs, ...unreadable.json });
  if (runs.length + unreadable.runs.length === 0)
    return say(`There are no runs in ${store.backend.location}. \`keepbench run\` makes one.`);
  const rows = runs.map((run) => [
    shortId(run.run),
    run.createdAt.slice(0, 16).replace('T', ' '),
    run.origin === 'imported' ? `${run.suite} (imported)` : run.suite,
    run.entrants.map(({ label }) => label).join(', '),
    `${run.retired ? 'retired: ' : run.complete ? '' : 'unfinished: '}${countsText(run)}${run.inBatch > 0 ? ` (${run.inBatch} in a batch)` : ''}`,
  ]);
  const damaged = unreadable.runs.map(({ run }) => [shortId(run), NO_VALUE, NO_VALUE, NO_VALUE, 'damaged']);
  print(textTable([['run', 'planned (UTC)', 'suite', 'models', 'result'], ...rows, ...damaged]));
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench ls --store s3://bench/runs').action((flags: CommonFlags) =>
    withStore(flags, (store) => list(store, flags)),
  );
}
