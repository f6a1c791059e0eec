import { pMapIterable } from 'p-map';
import { FIGURES, type Figures } from '../../rig/boards/figures.js';
import { decodeEntry, isUnderstood } from '../../rig/publication/log/entry.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import type { Hash } from '../../rig/records/hash.js';
import { recordId } from '../../rig/records/record.js';
import { READS_AT_ONCE } from '../../rig/store/slots.js';
import type { HeldRun, Holdings } from './holdings.js';

/** The site as it stood after one entry of the log. */
export interface Moment {
  at: string;
  /** Newest first, each with the figures that it had then. It is made when asked for, before the next moment. */
  readonly runs: HeldRun[];
  /** The run whose figures this entry set, if any. */
  changed: HeldRun | null;
  figures: Figures;
}

/** A run with the figures of one of its snapshots. */
export function runAsOf(run: HeldRun, snapshot: Hash): HeldRun {
  const version = run.versions.find((each) => each.snapshot === snapshot);
  if (!version || snapshot === run.snapshot) return run;
  const { report, rubrics, scorers } = version;
  return { ...run, report, rubrics, scorers };
}

function entriesOf({ publication, store }: Holdings): AsyncIterable<ReturnType<typeof decodeEntry>> {
  const ids = String(publication.logFiles.get(LOG_PATHS.entries) ?? '').match(/\w+/g) ?? [];
  return pMapIterable(ids, async (id) => decodeEntry(await store.getBlob(id)), { concurrency: READS_AT_ONCE });
}

/** Replays the log, oldest first. An export could have been made at any of these moments, and its addresses cited. */
export async function* momentsOf(holdings: Holdings): AsyncGenerator<Moment> {
  const corrections = new Map(holdings.publication.corrections.map(({ id, record }) => [id, record]));
  const standing = new Map<Hash, HeldRun>();
  const asOf = (id: Hash | undefined, snapshot: Hash): HeldRun | null => {
    const run = holdings.run(id ?? '');
    return run ? runAsOf(run, snapshot) : null;
  };
  for await (const entry of entriesOf(holdings)) {
    if (!isUnderstood(entry)) continue;
    let changed = entry.action === 'run' ? asOf(entry.run, entry.snapshot) : null;
    const planned = entry.action === 'plan' && holdings.run(entry.run);
    if (planned) changed = announced(planned, holdings.figures);
    const correction = entry.action === 'correction' ? corrections.get(entry.correction) : undefined;
    if (correction?.replaces) changed = asOf(correction.runs[0], correction.replaces.after);
    if (changed) standing.set(changed.id, changed);
    yield {
      at: entry.at,
      get runs() {
        return holdings.runs.flatMap((run) => standing.get(run.id) ?? []);
      },
      changed,
      figures: await FIGURES.load(FIGURES.in(entry.versions)),
    };
  }
}

function announced(run: HeldRun, figures: Figures): HeldRun {
  const rubrics = [...new Set(run.plan.tasks.map((task) => recordId(task)))].sort();
  return { ...run, report: figures.tally(run.id, run.plan).summary(), rubrics, scorers: [] };
}
