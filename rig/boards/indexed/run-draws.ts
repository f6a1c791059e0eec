import { inflateRawSync } from 'node:zlib';
import { pMapIterable } from 'p-map';
import { type GetPart, rowsIn, type Sought } from '../../indexing/hash-table.js';
import { LostPart, type Part, StoreIndex } from '../../indexing/store-index.js';
import { KeepbenchError } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { slotAt } from '../../records/plan.js';
import { type FilledSlot, READS_AT_ONCE } from '../../store/slots.js';
import { readEntry } from '../../store/snapshots.js';
import type { Store } from '../../store/store.js';
import type { Portion } from '../v2/portion.js';
import { DRAWS_A_PAGE, type Group, type OwnFacts } from './draw-parts.js';
import type { DrawSummary } from './held-run.js';
import type { RunEntry } from './read-run.js';

/** A part of the index was lost, and the run is no longer as it was when its totals were taken. */
export class RunMovedOn extends KeepbenchError {
  constructor(run: string) {
    super('store_failed', `Run ${shortId(run)} changed while it was being read.`, 'Try again.');
  }
}

/** The draws of one run as they stood at one moment. It holds their totals, and reads the rest from the index. */
export class RunDraws {
  readonly totals: RunEntry['totals'];
  private mending: Promise<void> | null = null;

  /** `readAgain` makes the entry anew from the store's records, with its parts in the index that it is given. */
  constructor(
    private readonly store: Store,
    private readonly index: StoreIndex,
    private readonly name: string,
    public entry: RunEntry,
    private readonly readAgain: (index: StoreIndex) => Promise<RunEntry>,
  ) {
    this.totals = entry.totals;
  }

  /** Every read of a part goes through here, so that a lost or damaged one is made again and `read` starts over. */
  async use<Result>(read: (entry: RunEntry, get: GetPart) => Result): Promise<Result> {
    const get: GetPart = (part) => this.index.part(this.name, part);
    for (let attempt = 0; ; attempt++) {
      try {
        return read(this.entry, get);
      } catch (error) {
        if (!(error instanceof LostPart)) throw error;
      }
      // An index that loses a part twice is not relied on for this run again.
      this.mending ??= this.mend(attempt === 0 ? this.index : new StoreIndex());
      await this.mending;
    }
  }

  async summaryAt(position: number): Promise<DrawSummary> {
    return this.use(({ pages, grouping }, get) => {
      const page = get(pages[Math.floor(position / DRAWS_A_PAGE)] as Part<OwnFacts[]>);
      const { groups, groupOf } = get(grouping);
      return this.summaryOf(page[position % DRAWS_A_PAGE] as OwnFacts, groups[groupOf[position] as number] as Group);
    });
  }

  /** Of the slot that holds a draw, superseded or not. */
  positionOf(draw: Sought): Promise<number | null> {
    return this.use(({ positions }, get) => {
      return [...rowsIn(positions, draw, get)].findLast(([id]) => id === draw.text)?.[1] ?? null;
    });
  }

  /** In slot order. */
  async *summaries(): AsyncGenerator<DrawSummary[]> {
    for (let page = 0; page < this.entry.pages.length; page++) {
      yield await this.use(({ pages, grouping }, get) => {
        const { groups, groupOf } = get(grouping);
        const groupAt = (row: number): Group => groups[groupOf[page * DRAWS_A_PAGE + row] as number] as Group;
        return get(pages[page] as Part<OwnFacts[]>).map((facts, row) => this.summaryOf(facts, groupAt(row)));
      });
    }
  }

  /** In slot order, with their records: all, or those of one model. */
  async *slots(model?: string): AsyncGenerator<FilledSlot> {
    const isWanted = ({ entry }: OwnFacts): boolean =>
      !model || slotAt(this.totals.plan, entry.slot).model.id === model;
    for (let page = 0; page < this.entry.pages.length; page++) {
      const [facts, kept] = await this.use(({ records, pages }, get) => {
        const part = records[page];
        return [get(pages[page] as Part<OwnFacts[]>), part && get(part)] as const;
      });
      if (!kept) {
        const read = ({ entry }: OwnFacts): Promise<FilledSlot> => readEntry(this.store, entry);
        yield* pMapIterable(facts.filter(isWanted), read, { concurrency: READS_AT_ONCE });
        continue;
      }
      for (const [row, line] of inflateRawSync(kept).toString().split('\n').entries()) {
        if (isWanted(facts[row] as OwnFacts)) yield JSON.parse(line);
      }
    }
  }

  private summaryOf(facts: OwnFacts, { status, passed, outdated, verdict, failure, portion }: Group): DrawSummary {
    const { entry, reason, artifact, thumbnail, measures, outputTokens } = facts;
    const { model, task, repeat } = slotAt(this.totals.plan, entry.slot);
    return {
      id: entry.draw,
      run: this.totals.id,
      entry,
      model: model.id,
      task: task.id,
      repeat,
      status,
      reason,
      passed,
      outdated,
      artifact,
      thumbnail,
      measures: outdated ? {} : measures,
      outputTokens,
      portion: this.totals.portions[portion] as Portion,
      verdict,
      failure,
    };
  }

  private async mend(index: StoreIndex): Promise<void> {
    try {
      const entry = await this.readAgain(index);
      if (entry.content !== this.entry.content) throw new RunMovedOn(this.totals.id);
      this.entry = { ...entry, totals: this.totals };
    } finally {
      this.mending = null;
    }
  }
}
