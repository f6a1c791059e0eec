import { pMapIterable } from 'p-map';
import { readSide, type Side } from '../../../rig/compare/side.js';
import { READS_AT_ONCE } from '../../../rig/store/slots.js';
import { readEntry } from '../../../rig/store/snapshots.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { isContest } from '../leaderboard/boards.js';
import { type SideId, sideSegments } from './paths.js';

/** One model in one held run. */
export interface Entry extends SideId {
  held: HeldRun;
}

export type EntryPair = [baseline: Entry, candidate: Entry];

export interface Catalogue {
  /** By the segments of their path, newest first. */
  entries: Map<string, Entry>;
  /** By model: its runs in series of like runs. The series with the newest run comes first, and each is oldest first. */
  histories: Map<string, Entry[][]>;
  /** The comparisons that have a page in an export, newest first. They grow in step with the runs. */
  pairs: EntryPair[];
}

/** Pass rates mean the same only in runs that agree on all of this. */
function likeness({ plan, report, rubrics, scorers }: HeldRun): string {
  const prompts = plan.tasks.map((task) => task.prompt);
  return JSON.stringify([
    plan.origin,
    plan.suite.cutoffs,
    report.basis,
    ...[prompts, rubrics, scorers].map((list) => list.toSorted()),
  ]);
}

function catalogue(runs: readonly HeldRun[]): Catalogue {
  const entries = new Map<string, Entry>();
  const series = new Map<string, Map<string, Entry[]>>();
  const pairs: EntryPair[] = [];
  for (const held of runs) {
    const like = likeness(held);
    const inRun = held.plan.models.map(({ id }) => ({ run: held.id, model: id, held }));
    for (const entry of inRun) {
      const ofModel = series.get(entry.model) ?? new Map<string, Entry[]>();
      const later = ofModel.get(like) ?? [];
      if (later[0]) pairs.push([entry, later[0]]);
      if (inRun[0] && inRun[0] !== entry) pairs.push([inRun[0], entry]);
      series.set(entry.model, ofModel.set(like, [entry, ...later]));
      entries.set(sideSegments(entry), entry);
    }
  }
  const place = new Map(runs.map((run, index) => [run.id, index]));
  pairs.sort(([, a], [, b]) => (place.get(a.run) ?? 0) - (place.get(b.run) ?? 0));
  const histories = new Map([...series].map(([model, ofModel]) => [model, [...ofModel.values()]]));
  return { entries, histories, pairs };
}

export function catalogueOf(holdings: Holdings): Catalogue {
  return holdings.remember('compare', () => catalogue(holdings.runs.filter((run) => isContest(run.plan))));
}

/** Reads the draws that count, which in public are those of the published snapshot. */
export function readEntrySide({ store }: Holdings, { run, model: id, held }: Entry): Promise<Side> {
  const { plan, report, draws } = held;
  const model = plan.models.find((each) => each.id === id);
  if (!model) throw new Error(`Run ${run} has no model ${id}.`);
  const entries = draws.flatMap((draw) => (draw.model === id ? [draw.entry] : [])).sort((a, b) => a.slot - b.slot);
  const slots = pMapIterable(entries, (entry) => readEntry(store, entry), { concurrency: READS_AT_ONCE });
  return readSide(store, { run, plan, model }, report, slots);
}
