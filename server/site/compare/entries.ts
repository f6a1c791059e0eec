import { readSide, type Side } from '../../../rig/compare/side.js';
import { traitsOf } from '../../../rig/kinds/kinds.js';
import type { PlanModel } from '../../../rig/records/plan.js';
import { versionsKey } from '../../../rig/report/mixture.js';
import type { ModelTotal } from '../../../rig/report/results.js';
import { momentsOf } from '../../holdings/history.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { baselineFor } from './baseline.js';
import { comparisonPath, type SideId, sideSegments } from './paths.js';

/** One model in one held run. */
export interface Entry extends SideId {
  held: HeldRun;
  planned: PlanModel;
  total: ModelTotal;
}

export type EntryPair = [baseline: Entry, candidate: Entry];

export interface Catalogue {
  /** By the segments of their path, newest first. */
  entries: Map<string, Entry>;
  /** By model: its runs in series of like runs. The series with the newest run comes first, and each is oldest first. */
  histories: Map<string, Entry[][]>;
  /** Each run against the one just before it, and each model against the first of its run. Every release exports these. */
  neighbours: EntryPair[];
}

/** Pass rates mean the same only in runs that agree on all of this. */
function likeness({ plan, report, rubrics, scorers }: HeldRun): string {
  const prompts = plan.tasks.map((task) => task.prompt);
  return JSON.stringify([
    plan.origin,
    plan.suite.cutoffs,
    report.basis,
    versionsKey(report.versions),
    ...[prompts, rubrics, scorers].map((list) => list.toSorted()),
  ]);
}

const ofRuns = new WeakMap<HeldRun, { like: string; inRun: Entry[] }>();

/** Replaying the log meets each run once for every later entry. */
function entriesWithLikeness(held: HeldRun): { like: string; inRun: Entry[] } {
  const models = traitsOf(held.plan).endsInFinding ? [] : held.plan.models;
  const known = ofRuns.get(held) ?? {
    like: likeness(held),
    inRun: models.flatMap((planned, seat) => {
      const total = held.report.models[seat];
      return total ? { run: held.id, model: planned.id, held, planned, total } : [];
    }),
  };
  ofRuns.set(held, known);
  return known;
}

/** The entry that `sideSegments` gave these segments. It reads no other run. */
export function entryAt(holdings: Holdings, segments: string): Entry | undefined {
  const held = holdings.run(segments.split('/')[0] ?? '');
  return held && entriesWithLikeness(held).inRun.find((entry) => sideSegments(entry) === segments);
}

function catalogue(runs: readonly HeldRun[]): Catalogue {
  const entries = new Map<string, Entry>();
  const series = new Map<string, Map<string, Entry[]>>();
  const neighbours: EntryPair[] = [];
  for (const held of runs) {
    const { like, inRun } = entriesWithLikeness(held);
    for (const entry of inRun) {
      const ofModel = series.get(entry.model) ?? new Map<string, Entry[]>();
      const later = ofModel.get(like) ?? [];
      if (later[0]) neighbours.push([entry, later[0]]);
      if (inRun[0] && inRun[0] !== entry) neighbours.push([inRun[0], entry]);
      series.set(entry.model, ofModel.set(like, [entry, ...later]));
      entries.set(sideSegments(entry), entry);
    }
  }
  const histories = new Map([...series].map(([model, ofModel]) => [model, [...ofModel.values()]]));
  return { entries, histories, neighbours };
}

/** The comparisons that the site offers, newest first. They grow in step with the runs. */
function offeredPairs({ entries, histories, neighbours }: Catalogue): EntryPair[] {
  const overTime = [...histories.values()].flat().flatMap((series) =>
    series.flatMap((entry, at): EntryPair[] => {
      const baseline = baselineFor(entry, series.slice(0, at));
      return baseline ? [[baseline, entry]] : [];
    }),
  );
  const place = new Map([...entries.values()].map((entry, index) => [entry, index]));
  return [...overTime, ...neighbours.filter(([a, b]) => a.run === b.run)].sort(
    ([, a], [, b]) => (place.get(a) ?? 0) - (place.get(b) ?? 0),
  );
}

export function pairsOf(holdings: Holdings): EntryPair[] {
  return holdings.remember('compare pairs', () => offeredPairs(catalogueOf(holdings)));
}

export function catalogueOf(holdings: Holdings): Catalogue {
  return holdings.remember('compare', () => catalogue(holdings.runs));
}

/** Every comparison that an export has ever held. A rescore, or a run published out of turn, changes the pairs. */
export async function pastComparisons(holdings: Holdings): Promise<Set<string>> {
  const pairs = new Map<string, EntryPair>();
  for await (const { runs } of momentsOf(holdings)) {
    const then = catalogue(runs);
    for (const pair of [...then.neighbours, ...offeredPairs(then)]) {
      pairs.set(pair.map(({ run, model }) => run + model).join(), pair);
    }
  }
  return new Set([...pairs.values()].map((pair) => comparisonPath(...pair)));
}

/** Reads the draws that count, which in public are those of the published snapshot. */
export function readEntrySide(holdings: Holdings, { run, model, planned, held }: Entry): Promise<Side> {
  const slots = holdings.draws.slots(run, model);
  return readSide(holdings.store, { run, plan: held.plan, model: planned }, held.report, slots);
}
