import { OUTCOME_TEXTS } from '../../../rig/boards/v1/marks/draws.js';
import { KeepbenchError } from '../../../rig/records/errors.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { DrawSummary, HeldRun, Holdings } from '../../holdings/holdings.js';
import type { DrawFilter } from '../../holdings/queries.js';
import { type Paged, placeOf } from '../paging.js';
import type { PageRequest } from '../route.js';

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
    outcome: oneOf('outcome', query.get('outcome') ?? '', Object.keys(OUTCOME_TEXTS)),
    sort: oneOf('sort order', query.get('sort') ?? '', [...choicesIn(holdings, fixed.run).sorts.keys()]),
  };
}

function filterOf({ run, ...rest }: Selection): DrawFilter {
  return { ...rest, run: run?.id };
}

/** The page of a selection that the request asks for; null past the end. */
export async function pageOfDraws(
  request: PageRequest,
  selection: Selection,
  size: number,
): Promise<Paged<DrawSummary> | null> {
  const { draws } = request.holdings;
  const filter = filterOf(selection);
  const place = placeOf(await draws.count(filter), size, request);
  return place && { ...place, items: await draws.page(filter, (place.page - 1) * size, size) };
}
