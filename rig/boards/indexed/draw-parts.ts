import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { type HashTable, HashTableWriter } from '../../indexing/hash-table.js';
import type { Part, PutPart } from '../../indexing/store-index.js';
import type { Hash } from '../../records/hash.js';
import { type PlanRecord, slotAt } from '../../records/plan.js';
import { type Measure, versionsOf } from '../../records/score.js';
import { versionsKey } from '../../report/mixture.js';
import type { RunSummary } from '../../report/results.js';
import { passedOn } from '../../report/verdict.js';
import type { FilledSlot } from '../../store/slots.js';
import type { MeasureSummary } from '../v1/marks/draws.js';
import type { Portion } from '../v2/portion.js';
import type { PooledDraw } from '../v2/portion-tally.js';
import type { DrawSummary } from './held-run.js';

// A draw's position is its place among the run's filled slots, from 0.

export const DRAWS_A_PAGE = 64;

/** What sets a draw apart from the others of its group. */
export type OwnFacts = Pick<DrawSummary, 'entry' | 'reason' | 'artifact' | 'thumbnail' | 'measures' | 'outputTokens'>;

/** Draws of one cell that no filter tells apart. `measures` are those of the first. */
export interface Group
  extends Pick<DrawSummary, 'status' | 'passed' | 'outdated' | 'verdict' | 'failure' | 'measures'> {
  /** Its place in `portions`. */
  portion: number;
  /** Cells count through the plan's tasks, and within each through its models. */
  cell: number;
  draws: number;
}

export interface Grouping {
  groups: Group[];
  /** By position. */
  groupOf: Uint32Array;
  /** The positions, cell by cell. */
  listed: Uint32Array;
}

export interface DrawParts {
  /** Equal for two readings that found the same draws and scores. */
  content: Hash;
  cellSizes: number[];
  grouping: Part<Grouping>;
  pages: Part<OwnFacts[]>[];
  /** The `FilledSlot`s of each page as deflated JSON lines. Empty where they would only take up memory. */
  records: Part<Buffer>[];
  /** What lists are sorted by, by position: `slot`, `tokens` and each measure. NaN where a draw has no value. */
  columns: Map<string, Part<Float64Array>>;
  /** For any draw, superseded or not, the position of its slot. */
  positions: HashTable<number> | null;
}

function measureSummaries(measures: Record<string, Measure>): Record<string, MeasureSummary> {
  const summarise = (measure: Measure): MeasureSummary =>
    measure.state === 'scored'
      ? {
          state: 'scored',
          points: measure.points,
          max: measure.max,
          passed: measure.passed,
          ...(measure.advisory && { advisory: true }),
          ...(measure.index !== undefined && { value: measure.value, index: measure.index }),
        }
      : { state: measure.state, ...(measure.advisory && { advisory: true }) };
  return Object.fromEntries(Object.entries(measures).map(([name, measure]) => [name, summarise(measure)]));
}

function ownFacts({ entry, draw, score }: FilledSlot): OwnFacts {
  const counted = draw.status === 'valid' ? score : null;
  return {
    entry,
    reason: draw.reason,
    artifact: counted?.artifact ?? null,
    thumbnail: counted?.files.thumbnail ?? null,
    measures: measureSummaries(counted?.measures ?? {}),
    outputTokens: draw.usage.output,
  };
}

function sortValues({ entry, outputTokens, measures }: OwnFacts): [string, number][] {
  const shares = Object.entries(measures).flatMap(([name, measure]): [string, number][] =>
    measure.state === 'scored' && measure.max > 0
      ? [[name, measure.index === undefined ? measure.points / measure.max : measure.index / 100]]
      : [],
  );
  return [...shares, ['slot', entry.slot], ['tokens', outputTokens ?? Number.NaN]];
}

/** A group before the whole run has been read. */
interface OpenGroup extends PooledDraw, Pick<Group, 'status' | 'measures' | 'cell' | 'draws'> {
  number: number;
  task: string;
  versions: string | null;
}

/** Puts a run's draws away a page at a time, and holds only a few numbers for each. */
export class DrawPartsWriter {
  private readonly content = createHash('sha256');
  private readonly groups: OpenGroup[] = [];
  private readonly byPortion = new Map<Portion, Map<string, OpenGroup>>();
  private readonly groupOf: number[] = [];
  private readonly columns = new Map<string, number[]>();
  private readonly positions: HashTableWriter<number>;
  private readonly pages: DrawParts['pages'] = [];
  private readonly records: DrawParts['records'] = [];
  private page: { facts: OwnFacts; slot: FilledSlot }[] = [];

  constructor(
    private readonly plan: PlanRecord,
    private readonly put: PutPart,
    private readonly keepsRecords: boolean,
  ) {
    this.positions = new HashTableWriter(put);
  }

  add(slot: FilledSlot, pooled: PooledDraw): void {
    const facts = ownFacts(slot);
    const group = this.groupFor(slot, facts, pooled);
    const position = this.groupOf.push(group.number) - 1;
    group.draws++;
    this.content.update(JSON.stringify(slot.entry));
    for (const id of [slot.entry.draw, ...slot.entry.superseded]) this.positions.add(id, position);
    for (const [name, value] of sortValues(facts)) {
      const column = this.columns.get(name) ?? [];
      while (column.length < position) column.push(Number.NaN);
      column[position] = value;
      this.columns.set(name, column);
    }
    if (this.page.push({ facts, slot }) === DRAWS_A_PAGE) this.turnPage();
  }

  finish(report: RunSummary, portions: Portion[]): DrawParts {
    if (this.page.length > 0) this.turnPage();
    const groups = this.judgedGroups(report, portions);
    const groupOf = Uint32Array.from(this.groupOf);
    const cellSizes = Array<number>(this.plan.tasks.length * this.plan.models.length).fill(0);
    for (const { cell, draws } of groups) cellSizes[cell] = (cellSizes[cell] ?? 0) + draws;
    const next = startsOf(cellSizes);
    const listed = new Uint32Array(groupOf.length);
    groupOf.forEach((group, position) => {
      listed[(next[(groups[group] as Group).cell] as number)++] = position;
    });
    const columns = [...this.columns].map(([name, values]): [string, Part<Float64Array>] => {
      const isOwn = name === 'slot' || name === 'tokens';
      const valueAt = (group: number, position: number): number =>
        (isOwn || !groups[group]?.outdated ? values[position] : undefined) ?? Number.NaN;
      return [name, this.put(Float64Array.from(groupOf, valueAt))];
    });
    return {
      content: this.content.digest('hex'),
      cellSizes,
      grouping: this.put({ groups, groupOf, listed }),
      pages: this.pages,
      records: this.records,
      columns: new Map(columns),
      positions: this.positions.finish(),
    };
  }

  private groupFor({ entry, draw, score }: FilledSlot, { measures }: OwnFacts, pooled: PooledDraw): OpenGroup {
    const versions = score && versionsKey(versionsOf(score));
    const pattern = Object.entries(measures).map(([name, each]) => [
      name,
      each.state,
      'advisory' in each,
      each.state === 'scored' && each.passed,
    ]);
    const key = JSON.stringify([draw.status, versions, pattern, pooled.verdict, pooled.failure]);
    const ofPortion = this.byPortion.get(pooled.portion) ?? new Map<string, OpenGroup>();
    const known = ofPortion.get(key);
    if (known) return known;
    const { model, task } = slotAt(this.plan, entry.slot);
    const cell = this.plan.tasks.indexOf(task) * this.plan.models.length + this.plan.models.indexOf(model);
    const number = this.groups.length;
    const group = { ...pooled, status: draw.status, measures, cell, draws: 0, number, task: task.id, versions };
    this.byPortion.set(pooled.portion, ofPortion.set(key, group));
    this.groups.push(group);
    return group;
  }

  /** A verdict depends on its task's basis and on the versions that stand, which only the whole run tells. */
  private judgedGroups(report: RunSummary, portions: Portion[]): Group[] {
    const bases = new Map(report.results.map(({ task, basis }) => [task, basis]));
    const places = new Map(portions.map((portion, place) => [portion, place]));
    const cutOff = this.plan.suite.cutoffs === 'wrong' ? false : null;
    const standing = versionsKey(report.versions);
    return this.groups.map(({ status, verdict, failure, cell, draws, task, versions, ...group }) => {
      const outdated = versions !== null && versions !== standing;
      const measures = outdated ? {} : group.measures;
      const passed =
        status === 'valid' ? passedOn(measures, bases.get(task) ?? []) : status === 'invalid' ? cutOff : null;
      const portion = places.get(group.portion) as number;
      return { status, passed, outdated, verdict, failure, measures, portion, cell, draws };
    });
  }

  private turnPage(): void {
    this.pages.push(this.put(this.page.map(({ facts }) => facts)));
    if (this.keepsRecords) {
      const lines = this.page.map(({ slot }) => JSON.stringify(slot)).join('\n');
      this.records.push(this.put(deflateRawSync(lines, { level: 1 })));
    }
    this.page = [];
  }
}

/** Where each of some stretches starts, if they are laid end to end. */
export function startsOf(sizes: number[]): number[] {
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return end - size;
  });
}
