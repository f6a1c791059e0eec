import { canonicalJson } from '../../records/canonical.js';
import type { SlotEntry } from '../../records/snapshot.js';
import { snapshotEntries } from '../../store/snapshots.js';
import type { Checklist } from '../checklist.js';
import { textDifference } from './difference.js';
import type { Subject } from './subject.js';

/** Part of check 5: conclusions drawn from a whole run, such as a baseline or a verdict, follow from its draws. */
export async function checkFindings({ store, run, snapshot }: Subject, check: Checklist): Promise<void> {
  if (!snapshot?.findings.length) return;
  const { recomputeFinding } = await import('../../check/recompute.js');
  const entries: SlotEntry[] = [];
  for await (const entry of snapshotEntries(store, snapshot)) entries.push(entry);

  for (const id of snapshot.findings) {
    await check.attempt(id, async () => {
      const finding = await store.getRecord(id, 'finding');
      if (finding.plan !== run) return check.fail(id, `It is published with run ${run}, but is about ${finding.plan}.`);
      const content = await recomputeFinding(store, finding, entries);
      if (!content) return check.doubt(id, `This keepbench cannot recompute a finding named "${finding.name}".`);
      check.examined++;
      const [published, recomputed] = [canonicalJson(finding.content), canonicalJson(content)];
      if (published === recomputed) return;
      check.fail(
        id,
        `The finding "${finding.name}" does not follow from its draws: ${textDifference(published, recomputed)}.`,
      );
    });
  }
}
