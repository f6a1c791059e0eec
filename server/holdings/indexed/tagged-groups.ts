import type { Group } from '../../../rig/boards/indexed/draw-parts.js';
import type { IndexedRun } from '../../../rig/boards/indexed/indexed-run.js';
import type { Portion } from '../../../rig/boards/v2/portion.js';
import { type Narrowing, type PlacesByTag, placesFitting } from '../facets.js';
import type { Holdings } from '../holdings.js';
import { tagsOf } from '../tags.js';
import { cellsOf, type Span } from './spans.js';

/** Draws that have the same tags: those of a group that were rated, or those that were not. */
interface Alike {
  cell: Span;
  group: number;
  rated: boolean;
  /** The positions of its run's rated draws. */
  ratedInRun: ReadonlySet<number>;
  draws: number;
}

/** Filters are tried on groups, which are far fewer than draws. */
export class TaggedGroups {
  /** Run by run, and cell by cell. */
  private readonly all: Alike[] = [];
  private readonly byTag = new Map<string, number[]>();

  private constructor(private readonly holdings: Holdings) {}

  /** `runs` are newest first. */
  static async of(holdings: Holdings, runs: IndexedRun[]): Promise<TaggedGroups> {
    const tagged = new TaggedGroups(holdings);
    for (const run of runs) await tagged.add(run);
    return tagged;
  }

  fitting(narrowing: Narrowing): Span[] {
    const byCell = new Map<Span, Alike[]>();
    for (const place of placesFitting(narrowing, this.byTag)) {
      const alike = this.all[place] as Alike;
      if (!byCell.get(alike.cell)?.push(alike)) byCell.set(alike.cell, [alike]);
    }
    return [...byCell].map(([cell, chosen]) => {
      const size = chosen.reduce((sum, { draws }) => sum + draws, 0);
      const positions = async (): Promise<Uint32Array> => {
        const alikeAt = await finderAmong(cell, chosen);
        return (await cell.positions()).filter((position) => alikeAt(position));
      };
      return size === cell.size ? cell : { ...cell, size, positions };
    });
  }

  async placesByTag(): Promise<PlacesByTag> {
    const byCell = new Map<Span, Alike[]>();
    for (const alike of this.all) if (!byCell.get(alike.cell)?.push(alike)) byCell.set(alike.cell, [alike]);
    const places = new Map<string, number[]>();
    let place = 0;
    for (const [cell, own] of byCell) {
      const [alikeAt, { groups }] = [
        await finderAmong(cell, own),
        await cell.draws.use((entry, get) => get(entry.grouping)),
      ];
      const tags = new Map(own.map((alike) => [alike, this.tagsOf(alike, groups)]));
      for (const position of await cell.positions()) {
        for (const tag of tags.get(alikeAt(position) as Alike) ?? []) {
          if (!places.get(tag)?.push(place)) places.set(tag, [place]);
        }
        place++;
      }
    }
    return places;
  }

  private async add({ draws, rated }: IndexedRun): Promise<void> {
    const { groups, groupOf } = await draws.use(({ grouping }, get) => get(grouping));
    const ratedInRun = new Set([...rated.values()].map(({ position }) => position));
    const ratedIn = new Uint32Array(groups.length);
    for (const position of ratedInRun) (ratedIn[groupOf[position] as number] as number)++;
    const own = groups.flatMap((each, group): Alike[] => {
      const [cell, count] = [cellsOf(draws)[each.cell] as Span, ratedIn[group] as number];
      return [
        { cell, group, rated: false, ratedInRun, draws: each.draws - count },
        { cell, group, rated: true, ratedInRun, draws: count },
      ].filter((alike) => alike.draws > 0);
    });
    for (const alike of own.sort((a, b) => a.cell.cell - b.cell.cell)) {
      const place = this.all.push(alike) - 1;
      for (const tag of this.tagsOf(alike, groups)) if (!this.byTag.get(tag)?.push(place)) this.byTag.set(tag, [place]);
    }
  }

  private tagsOf({ cell: { draws, model, task }, group, rated }: Alike, groups: Group[]): string[] {
    const { status, passed, outdated, verdict, failure, measures, portion: place } = groups[group] as Group;
    const [run, portion] = [draws.totals.id, draws.totals.portions[place] as Portion];
    return tagsOf(this.holdings, {
      run,
      model,
      task,
      portion,
      status,
      passed,
      outdated,
      verdict,
      failure,
      measures,
      rated,
    });
  }
}

/** Tells which of `among` the draw at a position of their cell is in. */
async function finderAmong({ draws }: Span, among: Alike[]): Promise<(position: number) => Alike | undefined> {
  const { groupOf } = await draws.use(({ grouping }, get) => get(grouping));
  const byKey = new Map(among.map((alike) => [2 * alike.group + Number(alike.rated), alike]));
  const rated = among[0]?.ratedInRun;
  return (position) => byKey.get(2 * (groupOf[position] as number) + Number(rated?.has(position)));
}
