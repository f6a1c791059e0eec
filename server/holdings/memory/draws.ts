import { LRUCache } from 'lru-cache';
import { outcomeOf } from '../../../rig/boards/outcome.js';
import { isFramed } from '../exhibits.js';
import type { DrawSummary } from '../holdings.js';
import type { DrawFilter, DrawQueries } from '../queries.js';
import type { IndexedRun } from './run-index.js';

const LISTS_REMEMBERED = 256;

function drawsOfRun({ run, cells }: IndexedRun, { model, task }: DrawFilter): DrawSummary[] {
  const byModel = model ? [cells.get(model)] : [...cells.values()];
  const tasks = task ? [task] : run.plan.tasks.map(({ id }) => id);
  return tasks.flatMap((id) => byModel.flatMap((byTask) => byTask?.get(id) ?? []));
}

function sortValue(draw: DrawSummary, field: string): number | null {
  if (field === 'slot') return draw.entry.slot;
  if (field === 'tokens') return draw.outputTokens;
  const measure = draw.measures[field];
  return measure?.state === 'scored' && measure.max > 0
    ? measure.index === undefined
      ? measure.points / measure.max
      : measure.index / 100
    : null;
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

/** `runs` are newest first. */
export function drawsInMemory(runs: IndexedRun[]): DrawQueries {
  const byId = new Map(runs.map((each) => [each.run.id, each]));
  const lists = new LRUCache<string, DrawSummary[]>({ max: LISTS_REMEMBERED });

  function select(filter: DrawFilter): DrawSummary[] {
    const { run, model, task, outcome, sort } = filter;
    const indexed = byId.get(run ?? '');
    // A run's page asks for many single cells, which would push the costly lists out.
    if (indexed && model && task && !outcome && !sort) return indexed.cells.get(model)?.get(task) ?? [];
    const key = JSON.stringify([run, model, task, outcome, sort].map((field) => field ?? ''));
    const known = lists.get(key);
    if (known) return known;
    const among = runs.filter((each) => (run ? each === indexed : isFramed(each.run.plan)));
    const draws = among.flatMap((each) => drawsOfRun(each, filter));
    const list = sorted(outcome ? draws.filter((draw) => outcomeOf(draw) === outcome) : draws, sort ?? '');
    lists.set(key, list);
    return list;
  }

  return {
    inSlotOf: async (id) => runs.find(({ slots }) => slots.has(id))?.slots.get(id) ?? null,
    count: async (filter) => select(filter).length,
    page: async (filter, offset, limit) => select(filter).slice(offset, offset + limit),
    idsStartingWith: async (prefix, limit) =>
      runs.flatMap(({ slots }) => [...slots.keys()].filter((id) => id.startsWith(prefix))).slice(0, limit),
    async *everyId() {
      for (const { slots } of runs) yield* slots.keys();
    },
  };
}
