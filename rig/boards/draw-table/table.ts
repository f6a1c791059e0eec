import { pMapIterable } from 'p-map';
import type { Hash } from '../../records/hash.js';
import { type PlanRecord, type Slot, slotAt } from '../../records/plan.js';
import { type Rating, ratingsByDraw, standingRatings } from '../../records/rating.js';
import type { SlotEntry } from '../../records/snapshot.js';
import { drawRowsOf } from '../../report/draw-rows.js';
import type { RunSummary } from '../../report/results.js';
import { readNote } from '../../store/ratings.js';
import { type FilledSlot, READS_AT_ONCE } from '../../store/slots.js';
import { readEntry } from '../../store/snapshots.js';
import type { Store } from '../../store/store.js';
import type { Figures } from '../figures.js';
import { type Column, columnsFor, type DrawFacts, type DrawTableColumn, type Value } from './columns.js';

/** How many rows a reader can be trusted to look at before it decides on the types. */
const ROWS_SAMPLED = 20_000;

/** Every column by name. What is missing is null. */
export type DrawTableRow = Record<string, Value>;

export interface DrawTable {
  columns: DrawTableColumn[];
  /** Oldest run first and in slot order, but for a few in a long table. Rows are read as they are asked for, and may be gone through again. */
  rows: AsyncIterable<DrawTableRow>;
}

/** A run as it stands in a store, or as it was published. */
export interface TabledRun {
  run: Hash;
  plan: PlanRecord;
  retired: boolean;
  slots(): AsyncIterable<FilledSlot>;
  ratings(): Promise<readonly Rating[]>;
}

export interface TableSource {
  store: Store;
  figures: Figures;
  withdrawn: { has(hash: Hash): boolean };
  runs: TabledRun[];
  /** Which cells the table is of. Their checks are its columns. */
  covers?(slot: Slot): boolean;
  /** Which of their draws have a row. */
  keeps?(facts: DrawFacts): boolean | Promise<boolean>;
}

interface Surveyed extends TabledRun {
  summary: RunSummary;
  draws: number;
  /** Of a run that may be under way: its slots as they were, so that no row has a check that the header lacks. */
  frozen: SlotEntry[] | null;
}

/** A first reading. The header needs every check, and a verdict needs the basis of the whole run. */
async function survey(source: TableSource, tabled: TabledRun, checks: Map<string, Set<string>>): Promise<Surveyed> {
  const tally = source.figures.tally(tabled.run, tabled.plan);
  const entries: SlotEntry[] = [];
  for await (const filled of tabled.slots()) {
    tally.add(filled);
    if (source.covers?.(slotAt(tabled.plan, filled.entry.slot)) === false) continue;
    entries.push(filled.entry);
    for (const [name, measure] of Object.entries(filled.score?.measures ?? {})) {
      const ids = checks.get(name) ?? new Set();
      for (const { id } of measure.state === 'scored' ? measure.checks : []) ids.add(id);
      checks.set(name, ids);
    }
  }
  const summary = tally.summary();
  return { ...tabled, summary, draws: entries.length, frozen: summary.complete ? null : entries };
}

async function notesOf({ store, withdrawn }: TableSource, ratings: Rating[]): Promise<string[]> {
  const open = ratings.filter(({ note }) => note && !withdrawn.has(note));
  return (await Promise.all(open.map((rating) => readNote(store, rating)))).flatMap((note) => note ?? []);
}

async function* rowsOf(source: TableSource, surveyed: Surveyed, columns: Column[]): AsyncGenerator<DrawTableRow> {
  const { run, plan, retired, summary, frozen } = surveyed;
  const atOnce = { concurrency: READS_AT_ONCE };
  const judge = drawRowsOf(summary, []);
  const rated = ratingsByDraw(standingRatings(await surveyed.ratings()));
  const rowOf = async (filled: FilledSlot): Promise<DrawTableRow | null> => {
    const slot = slotAt(plan, filled.entry.slot);
    if (source.covers?.(slot) === false) return null;
    const ratings = rated.get(filled.entry.draw) ?? [];
    const withdrawn = [filled.draw.answer, filled.draw.wire].some((hash) => hash && source.withdrawn.has(hash));
    const notes = withdrawn ? [] : await notesOf(source, ratings);
    const facts = { ...filled, run, plan, slot, passed: judge(filled).passed, retired, withdrawn, ratings, notes };
    if ((await source.keeps?.(facts)) === false) return null;
    const present = (value: Value | undefined): Value => (value === undefined || value === '' ? null : value);
    return Object.fromEntries(columns.map(({ name, of }) => [name, present(of(facts))]));
  };
  const slots = frozen ? pMapIterable(frozen, (entry) => readEntry(source.store, entry), atOnce) : surveyed.slots();
  for await (const row of pMapIterable(slots, rowOf, atOnce)) if (row) yield row;
}

/**
 * Moves the first row that fills each column to the top. DuckDB takes the types from its first 20,480 rows, and reads a
 * column that is empty there as null throughout, with no warning.
 */
async function* withExamplesFirst(rows: () => AsyncIterable<DrawTableRow>): AsyncGenerator<DrawTableRow> {
  const filled = new Set<string>();
  const examples = new Set<Value | undefined>();
  for await (const row of rows()) {
    const before = filled.size;
    for (const name in row) if (row[name] !== null) filled.add(name);
    if (filled.size === before) continue;
    examples.add(row.draw);
    yield row;
  }
  for await (const row of rows()) if (!examples.has(row.draw)) yield row;
}

type Dated = Pick<TabledRun, 'run' | 'plan'>;

function oldestFirst(a: Dated, b: Dated): number {
  return Date.parse(a.plan.createdAt) - Date.parse(b.plan.createdAt) || (a.run < b.run ? -1 : 1);
}

function tableOf(columns: Column[], inOrder: () => AsyncIterable<DrawTableRow>, isLong: boolean): DrawTable {
  return {
    columns: columns.map(({ name, type }) => ({ name, type })),
    rows: { [Symbol.asyncIterator]: () => (isLong ? withExamplesFirst(inOrder) : inOrder())[Symbol.asyncIterator]() },
  };
}

const drawsIn = (runs: { draws: number }[]): number => runs.reduce((sum, { draws }) => sum + draws, 0);

async function readRuns(
  source: TableSource,
): Promise<Pick<RunTable, 'checks' | 'draws'> & { columns: Column[]; inOrder(): AsyncIterable<DrawTableRow> }> {
  const checks = new Map<string, Set<string>>();
  const runs: Surveyed[] = [];
  for (const run of source.runs.toSorted(oldestFirst)) runs.push(await survey(source, run, checks));
  const columns = columnsFor(checks);
  async function* inOrder(): AsyncGenerator<DrawTableRow> {
    for (const run of runs) yield* rowsOf(source, run, columns);
  }
  return { checks, draws: drawsIn(runs), columns, inOrder };
}

/** One row for the draw that counts in each slot. */
export async function drawTableOf(source: TableSource, rowsSampled: number = ROWS_SAMPLED): Promise<DrawTable> {
  const { columns, inOrder, draws } = await readRuns(source);
  return tableOf(columns, inOrder, draws > rowsSampled);
}

/** One run's share of a table, as plain data. Its rows lack their nulls, so they fit any wider table. */
export interface RunTable {
  checks: Map<string, Set<string>>;
  draws: number;
  rows: DrawTableRow[];
}

export async function runTableOf(source: TableSource): Promise<RunTable> {
  const { checks, draws, inOrder } = await readRuns(source);
  const rows: DrawTableRow[] = [];
  for await (const row of inOrder())
    rows.push(Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)));
  return { checks, draws, rows };
}

/** What `drawTableOf` gives for all these runs, but that nulls are left out. */
export function joinTables(
  runs: (Dated & Omit<RunTable, 'rows'> & { rows(): DrawTableRow[] })[],
  rowsSampled: number = ROWS_SAMPLED,
): DrawTable {
  const checks = new Map<string, Set<string>>();
  for (const [name, ids] of runs.flatMap((run) => [...run.checks])) {
    checks.set(name, new Set([...(checks.get(name) ?? []), ...ids]));
  }
  async function* inOrder(): AsyncGenerator<DrawTableRow> {
    for (const run of runs.toSorted(oldestFirst)) yield* run.rows();
  }
  return tableOf(columnsFor(checks), inOrder, drawsIn(runs) > rowsSampled);
}
