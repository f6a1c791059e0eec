import { type Grouping, startsOf } from '../../../rig/boards/indexed/draw-parts.js';
import type { RunDraws } from '../../../rig/boards/indexed/run-draws.js';
import { groupBy } from '../../../rig/stats/group-by.js';

/** The draws of one cell of one run that a filter chose, in slot order. A list of draws is a list of these. */
export interface Span {
  draws: RunDraws;
  cell: number;
  model: string;
  task: string;
  size: number;
  positions(): Promise<Uint32Array>;
}

export type DrawAt = [draws: RunDraws, position: number];

/** Any list, however it is kept. */
export interface DrawList {
  /** Roughly, in bytes. */
  weight: number;
  slice(offset: number, limit: number): Promise<DrawAt[]>;
}

const SPAN_BYTES = 100;

const cells = new WeakMap<RunDraws, Span[]>();

/** Every cell of a run, whole and by its number. Nothing is read until its positions are asked for. */
export function cellsOf(draws: RunDraws): Span[] {
  const known = cells.get(draws);
  if (known) return known;
  const { models, tasks } = draws.totals.plan;
  const { cellSizes } = draws.entry;
  const spans = startsOf(cellSizes).map((start, cell): Span => {
    const size = cellSizes[cell] as number;
    const inCell = ({ listed }: Grouping): Uint32Array => listed.subarray(start, start + size);
    const [model, task] = [models[cell % models.length]?.id ?? '', tasks[Math.floor(cell / models.length)]?.id ?? ''];
    return { draws, cell, model, task, size, positions: () => draws.use(({ grouping }, get) => inCell(get(grouping))) };
  });
  cells.set(draws, spans);
  return spans;
}

export const sizeOf = (spans: Span[]): number => spans.reduce((sum, { size }) => sum + size, 0);

function inTurn(spans: Span[]): DrawList {
  async function slice(offset: number, limit: number): Promise<DrawAt[]> {
    const found: DrawAt[] = [];
    let skip = offset;
    for (const span of spans) {
      if (found.length >= limit) break;
      if (skip < span.size) {
        const positions = (await span.positions()).subarray(skip, skip + limit - found.length);
        for (const position of positions) found.push([span.draws, position]);
      }
      skip = Math.max(0, skip - span.size);
    }
    return found;
  }
  return { weight: SPAN_BYTES * spans.length, slice };
}

/** Draws with no value come last either way: a cut-off is not the lowest score. Equal ones keep their order. */
async function byValue(spans: Span[], field: string, sign: number): Promise<DrawList> {
  const size = sizeOf(spans);
  const [spanOf, positionOf, values] = [new Uint32Array(size), new Uint32Array(size), new Float64Array(size)];
  let at = 0;
  for (const [number, span] of spans.entries()) {
    const column = await span.draws.use(({ columns }, get) => {
      const part = columns.get(field);
      return part && get(part);
    });
    for (const position of await span.positions()) {
      const value = column?.[position] ?? Number.NaN;
      spanOf[at] = number;
      positionOf[at] = position;
      values[at++] = Number.isNaN(value) ? Number.MAX_VALUE : sign * value;
    }
  }
  const order = spanOf.map((_, index) => index).sort((a, b) => (values[a] as number) - (values[b] as number) || a - b);
  return listOf(
    spans,
    order.map((index) => spanOf[index] as number),
    order.map((index) => positionOf[index] as number),
  );
}

function listOf(spans: Span[], spanOf: Uint32Array, positionOf: Uint32Array): DrawList {
  const drawAt = (position: number, at: number): DrawAt => [(spans[spanOf[at] as number] as Span).draws, position];
  return {
    weight: SPAN_BYTES * spans.length + spanOf.byteLength + positionOf.byteLength,
    slice: async (offset, limit) =>
      Array.from(positionOf.subarray(offset, offset + limit), (position, row) => drawAt(position, offset + row)),
  };
}

/** `sort` is as in `DrawFilter`. */
export async function sortedList(spans: Span[], sort: string): Promise<DrawList> {
  if (sort.startsWith('-')) return byValue(spans, sort.slice(1), -1);
  if (sort !== '' && sort !== 'model') return byValue(spans, sort, 1);
  const groups = groupBy(spans, (span) => (sort ? span.model : span.task));
  return inTurn((sort ? [...groups.keys()].sort() : [...groups.keys()]).flatMap((key) => groups.get(key) ?? []));
}
