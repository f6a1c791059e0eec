import { canonicalJson } from '../../records/canonical.js';
import type { Hash } from '../../records/hash.js';
import { recordId } from '../../records/record.js';
import { type FindingRecord, findingSchema, type SlotEntry } from '../../records/snapshot.js';
import { snapshotEntries } from '../../store/snapshots.js';
import type { Ledger } from '../ledger.js';
import { textDifference } from './difference.js';
import type { Subject } from './subject.js';

/** Part of step 5: conclusions drawn from a whole run, such as a baseline or a verdict, follow from its draws. */
export async function auditFindings(subject: Subject, ledger: Ledger): Promise<void> {
  const { store, run, snapshot } = subject;
  // Of findings with one name the last stands. The earlier ones were drawn from fewer draws.
  const standing = new Map<string, [Hash, FindingRecord]>();
  for (const id of snapshot?.findings ?? []) {
    const finding = await store.getRecord(id, 'finding');
    const [, before] = standing.get(finding.name) ?? [];
    if (before && before.createdAt > finding.createdAt) ledger.fail(id, 'This finding is listed after a later one.');
    if (finding.plan !== run) ledger.fail(id, `It is published with run ${run}, but is about ${finding.plan}.`);
    else standing.set(finding.name, [id, finding]);
  }
  if (!snapshot || standing.size === 0) return;

  const { recomputeFinding } = await import('../../check/recompute.js');
  const entries: SlotEntry[] = [];
  for await (const entry of snapshotEntries(store, snapshot)) entries.push(entry);
  for (const [name, [id, finding]] of standing) {
    const content = await recomputeFinding(store, finding, entries);
    const [published, recomputed] = [canonicalJson(finding.content), canonicalJson(content)];
    ledger.examined++;
    if (!content) ledger.doubt(id, `This keepbench cannot recompute this finding named "${name}". Upgrade keepbench.`);
    else if (published !== recomputed) {
      ledger.fail(
        id,
        `The finding "${name}" does not follow from its draws: ${textDifference(published, recomputed)}.`,
      );
    }
  }
  await auditBaseline(subject, ledger);
}

/** A check's plan carries a copy of its baseline, which is worth only as much as the run behind it. */
async function auditBaseline({ store, run, plan, publication }: Subject, ledger: Ledger): Promise<void> {
  if (!findingSchema.safeParse(plan.options.baseline).success) return;
  const baseline = plan.options.baseline as FindingRecord;
  const source = publication.runs.get(baseline.plan)?.snapshots.at(-1);
  const held = source && (await store.findBlob(source.snapshot)) && (await store.getRecord(source.snapshot, 'run'));
  if (!held) ledger.note(`Run ${run} rests on the baseline of run ${baseline.plan}, which is not here to be audited.`);
  else if (!held.findings.includes(recordId(baseline))) {
    ledger.fail(run, `The baseline that it was checked against is not the one published as run ${baseline.plan}.`);
  }
}
