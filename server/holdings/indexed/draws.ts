import { LRUCache } from 'lru-cache';
import { isFramed } from '../../../rig/boards/indexed/exhibits.js';
import type { IndexedRun } from '../../../rig/boards/indexed/indexed-run.js';
import { mayHold, rowsIn, sought } from '../../../rig/indexing/hash-table.js';
import { type Hash, isHash } from '../../../rig/records/hash.js';
import type { Store } from '../../../rig/store/store.js';
import { facetsIn } from '../facets.js';
import type { DrawSummary, Holdings } from '../holdings.js';
import type { DrawFilter, DrawQueries } from '../queries.js';
import { findStranded } from '../stranded.js';
import { cellsOf, type DrawList, type Span, sizeOf, sortedList } from './spans.js';
import { TaggedGroups } from './tagged-groups.js';

const LISTS_BYTES = 32 * 2 ** 20;
const SPANS_REMEMBERED = 200_000;

/** The run, model and task of a filter that names nothing else, and at most one of each. It needs no tags. */
function plainParts(filter: DrawFilter): Record<string, string | undefined> | null {
  const given = facetsIn(filter);
  const isPlain = given.every(([facet, values]) => ['run', 'model', 'task'].includes(facet) && values.length === 1);
  return isPlain ? Object.fromEntries(given.map(([facet, [value]]) => [facet, value])) : null;
}

/** `runs` are newest first. `holdings` are those that these queries are part of, and `store` is unguarded. */
export function drawQueries(runs: IndexedRun[], holdings: () => Holdings, store: Store): DrawQueries {
  const byId = new Map(runs.map((each) => [each.run.id, each]));
  const choices = new LRUCache<string, Span[]>({
    maxSize: SPANS_REMEMBERED,
    sizeCalculation: ({ length }) => length + 1,
  });
  const lists = new LRUCache<string, DrawList>({
    maxSize: LISTS_BYTES,
    sizeCalculation: ({ weight }) => weight + 1000,
  });
  let tagging: Promise<TaggedGroups> | null = null;

  function tagged(): Promise<TaggedGroups> {
    tagging ??= TaggedGroups.of(holdings(), runs).catch((error) => {
      tagging = null;
      throw error;
    });
    return tagging;
  }

  function plainSpans({ run, model, task }: Record<string, string | undefined>): Span[] {
    const among = run ? [byId.get(run) ?? []].flat() : runs.filter((each) => isFramed(each.run.plan));
    const fits = (span: Span): boolean =>
      span.size > 0 && (model ?? span.model) === span.model && (task ?? span.task) === span.task;
    if (!model || !task) return among.flatMap(({ draws }) => cellsOf(draws).filter(fits));
    // A run's page asks for each of its cells, of which there may be thousands.
    return among.flatMap(({ run: { plan }, draws }) => {
      const [row, seat] = [
        plan.tasks.findIndex(({ id }) => id === task),
        plan.models.findIndex(({ id }) => id === model),
      ];
      return [cellsOf(draws)[row * plan.models.length + seat] ?? []].flat().filter(fits);
    });
  }

  async function fitting(filter: DrawFilter): Promise<Span[]> {
    const plain = plainParts(filter);
    if (plain?.run) return plainSpans(plain);
    const key = JSON.stringify(facetsIn(filter));
    const spans = choices.get(key) ?? (plain ? plainSpans(plain) : (await tagged()).fitting(filter));
    choices.set(key, spans);
    return spans;
  }

  async function listOf(filter: DrawFilter): Promise<DrawList> {
    const key = JSON.stringify([facetsIn(filter), filter.sort ?? '']);
    const list = lists.get(key) ?? (await sortedList(await fitting(filter), filter.sort ?? ''));
    lists.set(key, list);
    return list;
  }

  async function* every(): AsyncGenerator<DrawSummary[]> {
    for (const { draws } of runs) yield* draws.summaries();
  }

  return {
    async inSlotOf(id) {
      const wanted = sought(id);
      for (const { draws } of isHash(id) ? runs : []) {
        const position = mayHold(draws.entry.positions, wanted) ? await draws.positionOf(wanted) : null;
        if (position !== null) return draws.summaryAt(position);
      }
      return null;
    },
    count: async (filter) => sizeOf(await fitting(filter)),
    async page(filter, offset, limit) {
      const page: DrawSummary[] = [];
      for (const [draws, at] of await (await listOf(filter)).slice(offset, limit)) page.push(await draws.summaryAt(at));
      return page;
    },
    async idsStartingWith(prefix, limit) {
      const wanted = sought(prefix);
      const ids: Hash[] = [];
      for (const { draws } of runs) {
        if (ids.length >= limit || !mayHold(draws.entry.positions, wanted)) continue;
        const rows = await draws.use(({ positions }, get) => [...rowsIn(positions, wanted, get)]);
        ids.push(...rows.slice(0, limit - ids.length).map(([id]) => id));
      }
      return ids;
    },
    placesByTag: async () => (await tagged()).placesByTag(),
    stranded: (id) => findStranded(store, holdings(), id),
    async *slots(run, model) {
      yield* byId.get(run)?.draws.slots(model) ?? [];
    },
    async *summaries(run) {
      for await (const page of byId.get(run)?.draws.summaries() ?? []) yield* page;
    },
    async *everyId() {
      for await (const page of every()) yield* page.flatMap(({ entry }) => [entry.draw, ...entry.superseded]);
    },
  };
}
