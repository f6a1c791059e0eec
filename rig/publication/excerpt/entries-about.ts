import type { Hash } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { isUnderstood } from '../log/entry.js';
import type { Log } from '../log/log.js';
import type { Publication, PublishedRun } from '../publication.js';
import { reachableBlobs, rootsOf } from '../walk.js';

type Entries = Log['entries'];

/** The runs that the first release published. Its exports gave each a bundle, whose address must go on working. */
export function firstReleasesRuns({ entries }: Log): Set<Hash> {
  return new Set(
    entries.flatMap(({ entry }) => (isUnderstood(entry) && 'run' in entry && !entry.tool ? entry.run : [])),
  );
}

/** What a run reaches that is withdrawn. */
export async function withdrawnFrom(
  store: Store,
  withdrawn: Publication['withdrawn'],
  run: PublishedRun,
): Promise<Hash[]> {
  if (withdrawn.size === 0) return [];
  return [...(await reachableBlobs(store, rootsOf(run)))].filter((hash) => withdrawn.has(hash));
}

/**
 * Finds the entries that a reader of one run needs: its own, its corrections, those that withdrew these blobs of it,
 * and all that could bear on any run.
 */
export function entriesAbout(log: Log, publication: Publication): (run: Hash, withdrawn: Hash[]) => Entries {
  const corrections = new Map(publication.corrections.map(({ id, record }) => [id, record]));
  const unknown = new Set(publication.unknownEntries);
  const ofAll: Entries = [];
  const bySubject = new Map<Hash, Entries>();
  for (const each of log.entries) {
    const { id, entry } = each;
    if (!isUnderstood(entry) || unknown.has(id) || entry.action === 'fork') {
      ofAll.push(each);
      continue;
    }
    const correction = entry.action === 'correction' ? corrections.get(entry.correction) : undefined;
    const subjects = 'run' in entry ? [entry.run] : [...(correction?.runs ?? []), ...(correction?.withdrawn ?? [])];
    for (const subject of subjects) if (!bySubject.get(subject)?.push(each)) bySubject.set(subject, [each]);
  }
  return (run, withdrawn) =>
    [...new Set([...ofAll, ...[run, ...withdrawn].flatMap((subject) => bySubject.get(subject) ?? [])])].sort(
      (a, b) => a.entry.index - b.entry.index,
    );
}
