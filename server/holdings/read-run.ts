import type { PublishedRun } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import type { PlanRecord } from '../../rig/records/plan.js';
import { listFindings } from '../../rig/store/runs.js';
import { readSlots } from '../../rig/store/slots.js';
import { readSnapshot } from '../../rig/store/snapshots.js';
import type { Store } from '../../rig/store/store.js';
import type { HeldRun, RunContents, RunVersion } from './holdings.js';
import { readContents } from './read-contents.js';

/** Every published version in turn. What an earlier one exhibited stays exhibited. */
async function readVersions(
  store: Store,
  { run, snapshots }: PublishedRun,
  plan: PlanRecord,
): Promise<{ versions: RunVersion[]; standing: RunContents }> {
  const versions: RunVersion[] = [];
  let standing = await readContents(store, run, plan, []);
  for (const { snapshot, publishedAt } of snapshots) {
    standing = await readContents(store, run, plan, readSnapshot(store, snapshot), standing.exhibits);
    versions.push({ snapshot, publishedAt, report: standing.report });
  }
  return { versions: versions.length > 1 ? versions : [], standing };
}

/** A run as the log has it. It reads blobs alone, so it works on someone else's archive. */
export async function readPublishedRun(store: Store, published: PublishedRun): Promise<HeldRun> {
  const plan = await store.getRecord(published.run, 'plan');
  const snapshot = published.snapshots.at(-1)?.snapshot ?? null;
  const { versions, standing } = await readVersions(store, published, plan);
  const ids = snapshot ? (await store.getRecord(snapshot, 'run')).findings : [];
  const findings = await Promise.all(ids.map(async (id) => ({ id, record: await store.getRecord(id, 'finding') })));
  return { ...standing, id: published.run, plan, findings, snapshot, published, versions };
}

/** A run as it stands in the store, finished or not. */
export async function readStoredRun(store: Store, id: Hash, published: PublishedRun | null): Promise<HeldRun> {
  const plan = await store.getRecord(id, 'plan');
  const corrected = published && published.snapshots.length > 1 ? await readVersions(store, published, plan) : null;
  const contents = await readContents(store, id, plan, readSlots(store, id), corrected?.standing.exhibits);
  const findings = (await listFindings(store, id)).map(({ id, finding }) => ({ id, record: finding }));
  return { ...contents, id, plan, findings, snapshot: null, published, versions: corrected?.versions ?? [] };
}
