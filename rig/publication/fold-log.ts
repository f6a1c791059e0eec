import type { Hash } from '../records/hash.js';
import type { Store } from '../store/store.js';
import { type Action, brokenLog, isUnderstood, type LogEntry } from './log/entry.js';
import { filesOfLog, type Log } from './log/log.js';
import type { Publication, PublishedCorrection } from './publication.js';

type EntryOf<Name> = LogEntry & Extract<Action, { action: Name }>;

/** Its entries name no release. */
const FIRST_RELEASE = '0.1.0';

/** Applies the entries in order. A log that changes what it has said, other than by a correction, is broken. */
export async function foldLog(store: Store, log: Log | null): Promise<Publication> {
  const newest = log?.entries.at(-1)?.entry;
  const publication: Publication = {
    size: log?.entries.length ?? 0,
    key: log?.verifier.text ?? null,
    release: newest?.tool?.replace(/^keepbench\//, '') ?? FIRST_RELEASE,
    versions: newest?.versions ?? {},
    unknownEntries: [],
    references: [],
    runs: new Map(),
    corrections: [],
    withdrawn: new Map(),
    logBlobs: [],
    logFiles: log ? filesOfLog(log) : new Map(),
  };
  for (const { id, entry } of log?.entries ?? []) {
    publication.logBlobs.push(id);
    if (!isUnderstood(entry)) {
      publication.unknownEntries.push(id);
      continue;
    }
    switch (entry.action) {
      case 'plan':
        if (publication.runs.has(entry.run)) throw brokenLog(`entry ${id} announces run ${entry.run} again`);
        publication.runs.set(entry.run, { run: entry.run, announcedAt: entry.at, snapshots: [] });
        break;
      case 'run':
        addRun(publication, id, entry);
        break;
      case 'correction': {
        const record = await store.getRecord(entry.correction, 'correction');
        addCorrection(publication, { id: entry.correction, record }, entry);
        break;
      }
      case 'fork':
        publication.logBlobs.push(entry.checkpoint);
    }
  }
  return publication;
}

function addRun(publication: Publication, id: Hash, { run, snapshot, at, undrawn }: EntryOf<'run'>): void {
  const published = publication.runs.get(run) ?? { run, announcedAt: null, snapshots: [] };
  if (published.snapshots.length > 0) {
    throw brokenLog(`entry ${id} replaces the snapshot of run ${run} with no correction`);
  }
  published.snapshots.push({ snapshot, publishedAt: at, undrawn });
  publication.runs.set(run, published);
}

function addCorrection(publication: Publication, correction: PublishedCorrection, entry: EntryOf<'correction'>): void {
  const { runs, replaces, withdrawn } = correction.record;
  const stranger = runs.find((run) => !publication.runs.has(run));
  if (stranger) throw brokenLog(`correction ${correction.id} is about run ${stranger}, which was not published`);
  if (replaces) {
    const { snapshots = [] } = publication.runs.get(runs[0] ?? '') ?? {};
    if (snapshots.at(-1)?.snapshot !== replaces.before) {
      throw brokenLog(`correction ${correction.id} replaces snapshot ${replaces.before}, which did not stand`);
    }
    snapshots.push({ snapshot: replaces.after, publishedAt: entry.at, undrawn: entry.undrawn });
  }
  for (const hash of withdrawn) if (!publication.withdrawn.has(hash)) publication.withdrawn.set(hash, correction);
  publication.corrections.push(correction);
  publication.logBlobs.push(correction.id);
}
