import semver from 'semver';
import type { Hash } from '../records/hash.js';
import { decodeToCarry } from '../records/record.js';
import { type Reference, referencesOf } from '../records/references.js';
import type { Store } from '../store/store.js';
import { type Action, brokenLog, isUnderstood, type LogEntry } from './log/entry.js';
import { filesOfLog, type Log } from './log/log.js';
import type { Publication, PublishedCorrection } from './publication.js';

type EntryOf<Name> = LogEntry & Extract<Action, { action: Name }>;

/** Its entries name no release. */
const FIRST_RELEASE = '0.1.0';

/** An entry that was not applied: why it contradicts the log, if it does, and what it points to. */
interface Misfit {
  contradiction: string | null;
  references: Reference[];
}

/** Not merely the newest entry's: one entry from an old release must not excuse the pages of a later one's runs. */
function latestRelease(log: Log | null): string {
  const named = (log?.entries ?? []).flatMap(
    ({ entry }) => semver.valid(entry.tool?.replace(/^keepbench\//, '')) ?? [],
  );
  return named.reduce((latest, release) => (semver.gt(release, latest) ? release : latest), FIRST_RELEASE);
}

/**
 * Applies the entries in order. A log that changes what it has said, other than by a correction, is broken. With `only`,
 * the entries are an excerpt about that run, and what their corrections say of other runs is passed over.
 */
export async function foldLog(store: Store, log: Log | null, only?: Hash): Promise<Publication> {
  const newest = log?.entries.at(-1)?.entry;
  const publication: Publication = {
    size: log?.entries.length ?? 0,
    key: log?.verifier.text ?? null,
    release: latestRelease(log),
    versions: newest?.versions ?? {},
    unknownEntries: [],
    references: [],
    runs: new Map(),
    corrections: [],
    withdrawn: new Map(),
    retirements: new Map(),
    logBlobs: [],
    logFiles: log ? filesOfLog(log) : new Map(),
  };
  for (const { id, entry } of log?.entries ?? []) {
    publication.logBlobs.push(id);
    publication.references.push(...sharedReferences(entry));
    const misfit = await apply(store, publication, id, entry, only);
    if (!misfit) continue;
    // After an entry that is not understood, one that seems not to fit may fit what that entry did.
    if (misfit.contradiction && publication.unknownEntries.length === 0) throw brokenLog(misfit.contradiction);
    publication.unknownEntries.push(id);
    publication.references.push(...misfit.references);
  }
  return publication;
}

/** A sheet travels with its run, so that a bundle of one run does not hold every draw that was ever rated. */
function sharedReferences(entry: LogEntry): Reference[] {
  const sheet = isUnderstood(entry) && entry.action === 'ratings' ? entry.sheet : null;
  return (entry.references ?? []).filter(({ hash }) => hash !== sheet);
}

async function apply(
  store: Store,
  publication: Publication,
  id: Hash,
  entry: LogEntry,
  only?: Hash,
): Promise<Misfit | null> {
  if (!isUnderstood(entry)) return { contradiction: null, references: [] };
  switch (entry.action) {
    case 'plan':
      if (publication.runs.has(entry.run)) {
        return { contradiction: `entry ${id} announces run ${entry.run} again`, references: [] };
      }
      publication.runs.set(entry.run, { run: entry.run, announcedAt: entry.at, snapshots: [] });
      return null;
    case 'run':
      return addRun(publication, id, entry);
    case 'correction': {
      const record = decodeToCarry(await store.getBlob(entry.correction), 'correction');
      publication.logBlobs.push(entry.correction);
      if (record.type !== 'correction') return { contradiction: null, references: referencesOf(record) };
      publication.references.push(...(record.references ?? []));
      const contradiction = addCorrection(publication, { id: entry.correction, record }, entry, only);
      return contradiction === null ? null : { contradiction, references: referencesOf(record) };
    }
    case 'ratings':
      return addSheet(publication, id, entry);
    case 'fork':
      publication.logBlobs.push(entry.checkpoint);
      return null;
  }
}

function addRun(publication: Publication, id: Hash, { run, snapshot, at, undrawn }: EntryOf<'run'>): Misfit | null {
  const published = publication.runs.get(run) ?? { run, announcedAt: null, snapshots: [] };
  if (published.snapshots.length > 0) {
    const contradiction = `entry ${id} replaces the snapshot of run ${run} with no correction`;
    return { contradiction, references: [{ hash: snapshot, type: 'run' }] };
  }
  published.snapshots.push({ snapshot, publishedAt: at, undrawn });
  publication.runs.set(run, published);
  return null;
}

function addSheet(publication: Publication, id: Hash, { run, sheet, references }: EntryOf<'ratings'>): Misfit | null {
  const published = publication.runs.get(run);
  if (!published?.snapshots.length) {
    return { contradiction: `entry ${id} rates run ${run}, whose draws were not published`, references };
  }
  if (!references.some(({ hash, type }) => hash === sheet && type === 'sheet')) {
    return { contradiction: `entry ${id} does not list its sheet among its references`, references };
  }
  published.sheets ??= [];
  published.sheets.push(sheet);
  return null;
}

/** Returns why it does not fit, if it does not. What it withdraws is withdrawn in any case. */
function addCorrection(
  publication: Publication,
  correction: PublishedCorrection,
  entry: EntryOf<'correction'>,
  only: Hash | undefined,
): string | null {
  const { runs, replaces, withdrawn, retired } = correction.record;
  for (const hash of withdrawn) if (!publication.withdrawn.has(hash)) publication.withdrawn.set(hash, correction);
  const isFollowed = (run: Hash | undefined): boolean => only === undefined || run === only;
  const stranger = runs.find((run) => isFollowed(run) && !publication.runs.has(run));
  if (stranger) return `correction ${correction.id} is about run ${stranger}, which was not published`;
  if (replaces && isFollowed(runs[0])) {
    const { snapshots = [] } = publication.runs.get(runs[0] ?? '') ?? {};
    if (snapshots.at(-1)?.snapshot !== replaces.before) {
      return `correction ${correction.id} replaces snapshot ${replaces.before}, which did not stand`;
    }
    snapshots.push({ snapshot: replaces.after, publishedAt: entry.at, undrawn: entry.undrawn });
  }
  if (retired !== undefined) for (const run of runs) publication.retirements.set(run, correction);
  publication.corrections.push(correction);
  return null;
}
