import { modelNameOf } from '../../records/entrant.js';
import { KeepbenchError } from '../../records/errors.js';
import type { PlanModel, Slot } from '../../records/plan.js';
import { entrantOf } from '../../report/entrant-names.js';
import { findInDraw, patternFor } from '../../store/find-text.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { nearestWord } from '../../user-files/nearest-word.js';
import { FIGURES } from '../figures.js';
import { type OnUnreadable, readRuns } from '../indexed/stored-runs.js';
import { type OutcomeName, outcomeOf } from '../outcome.js';
import type { DrawFacts } from './columns.js';
import { type DrawTable, drawTableOf, type TabledRun } from './table.js';

export const OUTCOMES: OutcomeName[] = ['passed', 'failed', 'cut-off', 'error', 'unscored'];

const CHOICES_NAMED = 12;

type OneOrMore<Value> = Value | readonly Value[];

/** A draw must fit every member that is given, and any one of a member's values. */
export interface DrawTableFilter {
  /** An id, or its start. */
  run?: OneOrMore<string>;
  /** A name with or without its provider, a label, or an entrant's id. */
  model?: OneOrMore<string>;
  task?: OneOrMore<string>;
  outcome?: OneOrMore<OutcomeName>;
  /** A phrase in the answer or the reasoning, in any case. */
  grep?: string;
}

const namesOf = (model: PlanModel): string[] => [model.id, modelNameOf(model), model.name, entrantOf(model)];

/** A misspelt name must not pass for a model with no draws. */
function chooser(
  what: string,
  given: OneOrMore<string> = [],
  known: string[],
  shown = known,
): (names: string[]) => boolean {
  const chosen = [given].flat();
  for (const name of chosen.filter((each) => !known.includes(each))) {
    const choices = [...new Set(shown)].sort();
    const nearest = nearestWord(name, choices);
    const listed = `${choices.slice(0, CHOICES_NAMED).join(', ')}${choices.length > CHOICES_NAMED ? ' and more' : ''}`;
    const fix = nearest ? `Did you mean ${nearest}?` : listed ? `Choose from: ${listed}.` : 'Check --store.';
    throw new KeepbenchError('not_found', `There is no ${what} "${name}" in these runs.`, fix);
  }
  return (names) => chosen.length === 0 || names.some((name) => chosen.includes(name));
}

/**
 * The draws of a store as they stand, with those of unpublished, unfinished and retired runs. A damaged run is an
 * error, unless there is `onUnreadable` to tell that it was left out.
 */
export async function readDrawTable(
  store: Store,
  filter: DrawTableFilter = {},
  onUnreadable?: OnUnreadable,
): Promise<DrawTable> {
  const pattern = filter.grep === undefined ? null : patternFor(filter.grep);
  const ids = [...new Set(await Promise.all([filter.run ?? []].flat().map((id) => resolveRun(store, id))))];
  const { runs: indexed, publication } = await readRuns(store, ids.length > 0 ? { ids } : { onUnreadable });
  const stored = indexed.map(({ run }) => run);
  const models = stored.flatMap(({ plan }) => plan.models);
  const tasks = stored.flatMap(({ plan }) => plan.tasks.map(({ id }) => id));
  const isModel = chooser(
    'model',
    filter.model,
    models.flatMap(namesOf),
    models.map(({ id }) => id),
  );
  const isTask = chooser('task', filter.task, tasks);
  const isOutcome = chooser('outcome', filter.outcome, OUTCOMES);
  const chosenModels = new Set(models.filter((model) => isModel(namesOf(model))));

  const { withdrawn } = publication;
  const runs: TabledRun[] = [];
  for (const {
    run: { id: run, plan, retired, ratings },
    draws,
  } of indexed) {
    if (!plan.models.some((model) => chosenModels.has(model)) || !isTask(plan.tasks.map(({ id }) => id))) continue;
    runs.push({ run, plan, retired: retired !== null, slots: () => draws.slots(), ratings: async () => ratings });
  }
  const covers = ({ model, task }: Slot): boolean => chosenModels.has(model) && isTask([task.id]);
  const keeps = async ({ draw, passed }: DrawFacts): Promise<boolean> =>
    isOutcome([outcomeOf({ status: draw.status, passed })]) &&
    (!pattern || (await findInDraw(store, draw, pattern, withdrawn)) !== null);
  return drawTableOf({ store, figures: await FIGURES.load(FIGURES.newest), withdrawn, runs, covers, keeps });
}
