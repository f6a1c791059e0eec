import { FIGURES, type Figures } from '../../rig/boards/figures.js';
import { decodeEntry, isUnderstood } from '../../rig/publication/log/entry.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import type { Hash } from '../../rig/records/hash.js';
import { recordId } from '../../rig/records/record.js';
import type { HeldRun, Holdings } from './holdings.js';

/** The site as it stood after one entry of the log. */
export interface Moment {
  at: string;
  /** Newest first, each with the figures that it had then. */
  runs: HeldRun[];
  figures: Figures;
}

/** A run with the figures of one of its snapshots. */
export function runAsOf(run: HeldRun, snapshot: Hash): HeldRun {
  const version = run.versions.find((each) => each.snapshot === snapshot);
  if (!version || snapshot === run.snapshot) return run;
  const { report, rubrics, scorers } = version;
  return { ...run, report, rubrics, scorers };
}

/** Replays the log, oldest first. An export could have been made at any of these moments, and its addresses cited. */
export async function* momentsOf(holdings: Holdings): AsyncGenerator<Moment> {
  const { publication, store } = holdings;
  const corrections = new Map(publication.corrections.map(({ id, record }) => [id, record]));
  const standing = new Map<Hash, HeldRun>();
  const stand = (id: Hash | undefined, snapshot: Hash): void => {
    const run = holdings.run(id ?? '');
    if (run) standing.set(run.id, runAsOf(run, snapshot));
  };
  for (const id of String(publication.logFiles.get(LOG_PATHS.entries) ?? '').match(/\w+/g) ?? []) {
    const entry = decodeEntry(await store.getBlob(id));
    if (!isUnderstood(entry)) continue;
    if (entry.action === 'run') stand(entry.run, entry.snapshot);
    if (entry.action === 'plan') {
      const run = holdings.run(entry.run);
      if (run) standing.set(run.id, announced(run, holdings.figures));
    }
    const correction = entry.action === 'correction' ? corrections.get(entry.correction) : undefined;
    if (correction?.replaces) stand(correction.runs[0], correction.replaces.after);
    const runs = holdings.runs.flatMap((run) => standing.get(run.id) ?? []);
    yield { at: entry.at, runs, figures: await FIGURES.load(FIGURES.in(entry.versions)) };
  }
}

function announced(run: HeldRun, figures: Figures): HeldRun {
  const rubrics = [...new Set(run.plan.tasks.map((task) => recordId(task)))].sort();
  return { ...run, report: figures.tally(run.id, run.plan).summary(), rubrics, scorers: [] };
}
