import { openArchive } from '../publication/archive/open.js';
import { openPublished, type Published } from '../publication/published.js';
import { canonicalJson } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import type { SlotEntry, SnapshotRecord } from '../records/snapshot.js';
import { snapshotEntries } from '../store/snapshots.js';
import { pickBaseline } from './find-baseline.js';
import { asBaseline, type Baseline } from './findings.js';
import { recomputeFinding } from './recompute.js';

const BASELINE_PAGE = /\/(?:baselines|runs)(?:\/([0-9a-f]{64}))?(?:\/|\/index\.html|\.html)?(?:[?#].*)?$/;

export interface FetchedBaseline {
  baseline: Baseline;
  /** The key that signed the archive's log. */
  key: string;
  /** The reasons of the corrections that its run has had. */
  corrections: string[];
}

interface Candidate {
  baseline: Baseline;
  snapshot: SnapshotRecord;
}

async function publishedBaselines({ store, publication }: Published, only: Hash | undefined): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const { run, snapshots } of publication.runs.values()) {
    const standing = snapshots.at(-1)?.snapshot;
    if (!standing || (only && run !== only)) continue;
    const snapshot = await store.getRecord(standing, 'run');
    const newest = snapshot.findings.at(-1);
    const baseline =
      newest && !publication.withdrawn.has(newest) ? asBaseline(await store.getRecord(newest, 'finding')) : null;
    if (baseline?.run === run) candidates.push({ baseline, snapshot });
  }
  return candidates;
}

async function assertFollows({ store }: Published, { baseline, snapshot }: Candidate, location: string): Promise<void> {
  const entries: SlotEntry[] = [];
  for await (const entry of snapshotEntries(store, snapshot)) entries.push(entry);
  if (canonicalJson(await recomputeFinding(store, baseline.record, entries)) === canonicalJson(baseline.record.content))
    return;
  throw new KeepbenchError(
    'corrupt',
    `Baseline ${baseline.run} at ${location} does not follow from its draws and scores, so nothing was sent.`,
    'Do not trust it. `keepbench audit` on that archive says more.',
  );
}

/**
 * Takes `model`'s baseline from another archive, or the one whose page `address` is. The log's signature must hold,
 * and the baseline's figures must follow from its published draws and scores.
 */
export async function fetchBaseline(
  address: string,
  model: string,
  options: { key?: string } = {},
): Promise<FetchedBaseline> {
  const page = /^https?:/i.test(address) ? BASELINE_PAGE.exec(address) : null;
  const run = page?.[1];
  const archive = await openArchive(address.slice(0, page?.index));
  try {
    const published = await openPublished(archive, { ...options, excerpt: true });
    const candidates = await publishedBaselines(published, archive.form.is === 'bundle' ? archive.form.run : run);
    const baselines = candidates.map(({ baseline }) => baseline);
    const baseline = pickBaseline(baselines, run ? { id: run } : { model }, archive.location);
    for (const candidate of candidates) {
      if (candidate.baseline === baseline) await assertFollows(published, candidate, archive.location);
    }
    const corrections = published.publication.corrections.filter(({ record }) => record.runs.includes(baseline.run));
    return { baseline, key: published.log.verifier.text, corrections: corrections.map(({ record }) => record.reason) };
  } finally {
    await archive.close();
  }
}
