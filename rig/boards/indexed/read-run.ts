import type { HashTable } from '../../indexing/hash-table.js';
import type { PutPart } from '../../indexing/store-index.js';
import type { PublishedRun, PublishedSnapshot } from '../../publication/publication.js';
import type { Hash } from '../../records/hash.js';
import type { PlanRecord } from '../../records/plan.js';
import { listFindings } from '../../store/runs.js';
import { readSlots } from '../../store/slots.js';
import { readSnapshot } from '../../store/snapshots.js';
import { BlobTableWriter } from './blob-table.js';
import { type DrawParts, DrawPartsWriter } from './draw-parts.js';
import { type Exhibits, ExhibitsWriter } from './exhibits.js';
import type { HeldRun, Opinions, RunVersion } from './held-run.js';
import { readContents, type Source } from './read-contents.js';

/** A run's entry in the index. All but `totals` is in parts, which are read when they are needed. */
export interface RunEntry extends DrawParts, Exhibits {
  totals: Omit<HeldRun, keyof Opinions | 'published'>;
  /** Every blob that the log reaches through the run. Null for a run that was read by its pointers. */
  blobs: HashTable<null> | null;
}

export interface Reading extends Source {
  put: PutPart;
  keepsRecords: boolean;
}

/** Published versions in turn. What an earlier one exhibited stays exhibited. */
async function readVersions(
  reading: Reading,
  run: Hash,
  plan: PlanRecord,
  snapshots: PublishedSnapshot[],
  exhibits: ExhibitsWriter,
): Promise<RunVersion[]> {
  const versions: RunVersion[] = [];
  for (const { snapshot, publishedAt } of snapshots) {
    const slots = readSnapshot(reading.store, snapshot);
    const { report, rubrics, scorers } = await readContents(reading, run, plan, slots, { exhibits });
    versions.push({ snapshot, publishedAt, report, rubrics, scorers });
  }
  return versions;
}

/** A run as the log has it. It reads blobs alone, so it works on someone else's archive. */
export async function readPublishedRun(reading: Reading, published: PublishedRun): Promise<RunEntry> {
  const { run, snapshots } = published;
  const { store, put, keepsRecords } = reading;
  const plan = await store.getRecord(run, 'plan');
  const [exhibits, draws] = [new ExhibitsWriter(put), new DrawPartsWriter(plan, put, keepsRecords)];
  const versions = await readVersions(reading, run, plan, snapshots.slice(0, -1), exhibits);
  const { snapshot = null, publishedAt = '' } = snapshots.at(-1) ?? {};
  const blobs = new BlobTableWriter(store, put);
  const slots = blobs.passing(snapshot ? readSnapshot(store, snapshot) : []);
  const tallied = await readContents(reading, run, plan, slots, { exhibits, draws });
  const { report, rubrics, scorers, portions } = tallied;
  if (snapshot && versions.length > 0) versions.push({ snapshot, publishedAt, report, rubrics, scorers });
  const { findings: ids = [], pages = [] } = snapshot ? await store.getRecord(snapshot, 'run') : {};
  const findings = await Promise.all(ids.map(async (id) => ({ id, record: await store.getRecord(id, 'finding') })));
  const totals = { ...tallied, id: run, plan, findings, snapshot, versions };
  return {
    totals,
    ...draws.finish(report, portions),
    ...exhibits.finish(),
    blobs: await blobs.finish(published, pages),
  };
}

/** A run as it stands in the store, finished or not. `corrected` are its published versions, if it has several. */
export async function readStoredRun(reading: Reading, run: Hash, corrected: PublishedSnapshot[]): Promise<RunEntry> {
  const { store, put, keepsRecords } = reading;
  const plan = await store.getRecord(run, 'plan');
  const [exhibits, draws] = [new ExhibitsWriter(put), new DrawPartsWriter(plan, put, keepsRecords)];
  const versions = await readVersions(reading, run, plan, corrected, exhibits);
  const tallied = await readContents(reading, run, plan, readSlots(store, run), { exhibits, draws });
  const findings = (await listFindings(store, run)).map(({ id, finding }) => ({ id, record: finding }));
  const totals = { ...tallied, id: run, plan, findings, snapshot: null, versions };
  return { totals, ...draws.finish(tallied.report, tallied.portions), ...exhibits.finish(), blobs: null };
}
