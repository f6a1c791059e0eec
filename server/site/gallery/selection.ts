import { KeepbenchError } from '../../../rig/records/errors.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { DrawSummary, HeldRun, Holdings } from '../../holdings/holdings.js';
import { OUTCOMES, outcomeOf } from '../outcome.js';

/** Which draws to list, and in what order. An empty string leaves a field open. */
export interface Selection {
  /** With none, every simulation run. */
  run: HeldRun | null;
  model: string;
  task: string;
  outcome: string;
  sort: string;
}

/** What a selection can be narrowed to. */
export interface Choices {
  models: string[];
  /** Titles by id. */
  tasks: Map<string, string>;
  /** Labels by the value of `sort`. */
  sorts: Map<string, string>;
}

function runsOf(holdings: Holdings, run: HeldRun | null): readonly HeldRun[] {
  return run ? [run] : holdings.runs.filter(({ plan }) => isFramed(plan));
}

export function choicesIn(holdings: Holdings, run: HeldRun | null): Choices {
  return holdings.remember(`choices ${run?.id}`, () => {
    const runs = runsOf(holdings, run);
    const measures = [...new Set(runs.flatMap(({ report }) => report.basis))].sort();
    const scoreSorts = measures.flatMap((name): [string, string][] => [
      [`-${name}`, `Highest ${name} score`],
      [name, `Lowest ${name} score`],
    ]);
    return {
      models: [...new Set(runs.flatMap(({ plan }) => plan.models.map(({ id }) => id)))].sort(),
      tasks: new Map(runs.flatMap(({ plan }) => plan.tasks.map(({ id, title }): [string, string] => [id, title]))),
      sorts: new Map([
        ['', 'Task'],
        ['model', 'Model'],
        ...scoreSorts,
        ['-tokens', 'Longest answer'],
        ['tokens', 'Shortest answer'],
      ]),
    };
  });
}

function oneOf(name: string, value: string, allowed: string[]): string {
  if (value === '' || allowed.includes(value)) return value;
  throw new KeepbenchError(
    'usage',
    `There is no ${name} "${value}".`,
    `Use one of ${allowed.filter(Boolean).join(', ')}.`,
  );
}

/** What the query asks for. `fixed` is what the path has already said. */
export function selectionOf(
  holdings: Holdings,
  query: URLSearchParams,
  fixed: Pick<Selection, 'run'> & Partial<Selection>,
): Selection {
  return {
    run: fixed.run,
    model: fixed.model ?? query.get('model') ?? '',
    task: fixed.task ?? query.get('task') ?? '',
    outcome: oneOf('outcome', query.get('outcome') ?? '', Object.keys(OUTCOMES)),
    sort: oneOf('sort order', query.get('sort') ?? '', [...choicesIn(holdings, fixed.run).sorts.keys()]),
  };
}

function drawsOfRun({ draws, cells }: HeldRun, { model, task }: Selection): DrawSummary[] {
  if (!model && !task) return draws;
  const byModel = model ? [cells.get(model) ?? new Map<string, DrawSummary[]>()] : [...cells.values()];
  return byModel.flatMap((byTask) => (task ? (byTask.get(task) ?? []) : [...byTask.values()].flat()));
}

function sortValue(draw: DrawSummary, field: string): number | null {
  if (field === 'tokens') return draw.outputTokens;
  const measure = draw.measures[field];
  return measure?.state === 'scored' && measure.max > 0 ? measure.points / measure.max : null;
}

/** Draws with no value come last either way: a cut-off is not the lowest score. */
function sorted(draws: DrawSummary[], sort: string): DrawSummary[] {
  if (sort === '' || sort === 'model') {
    const groups = new Map<string, DrawSummary[]>();
    for (const draw of draws) {
      const key = sort ? draw.model : draw.task;
      if (!groups.get(key)?.push(draw)) groups.set(key, [draw]);
    }
    return (sort ? [...groups.keys()].sort() : [...groups.keys()]).flatMap((key) => groups.get(key) ?? []);
  }
  const [field, sign] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
  return draws
    .map((draw) => ({ draw, value: sortValue(draw, field) }))
    .sort((a, b) => Number(a.value === null) - Number(b.value === null) || sign * ((a.value ?? 0) - (b.value ?? 0)))
    .map(({ draw }) => draw);
}

export function selectDraws(holdings: Holdings, selection: Selection): DrawSummary[] {
  const { run, model, task, outcome, sort } = selection;
  return holdings.remember(`draws ${JSON.stringify([run?.id, model, task, outcome, sort])}`, () => {
    const draws = runsOf(holdings, run).flatMap((each) => drawsOfRun(each, selection));
    return sorted(outcome ? draws.filter((draw) => outcomeOf(draw) === outcome) : draws, sort);
  });
}
