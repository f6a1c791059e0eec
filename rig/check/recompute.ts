import { pMapIterable } from 'p-map';
import { canonicalJson, type JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import type { FindingRecord, SlotEntry } from '../records/snapshot.js';
import { READS_AT_ONCE } from '../store/slots.js';
import { readEntry } from '../store/snapshots.js';
import type { Store } from '../store/store.js';
import { findingContent } from './conclude.js';
import { designOf, tasksOf } from './design.js';
import { observe } from './observe.js';

/**
 * The content that `finding` must have, given its run's entries. Null for a finding that this version cannot make.
 * Throws `corrupt` when the items or their answer keys are not the ones that the recorded seed gives.
 */
export async function recomputeFinding(
  store: Store,
  finding: FindingRecord,
  entries: SlotEntry[],
): Promise<JsonObject | null> {
  const plan = await store.getRecord(finding.plan, 'plan');
  const design = designOf(plan);
  if (design?.stage !== finding.name) return null;

  const forged = (what: string): KeepbenchError =>
    new KeepbenchError('corrupt', `In run ${finding.plan}, ${what}.`, 'Do not trust its findings.');
  if (canonicalJson(tasksOf(design).map(({ record }) => record)) !== canonicalJson(plan.tasks)) {
    throw forged('the items are not the ones that the seed gives');
  }
  if (!entries.every(({ slot }, index) => slot > (entries[index - 1]?.slot ?? -1) && slot < plan.tasks.length)) {
    throw forged('a slot is repeated or not in the plan');
  }
  const slots = pMapIterable(entries, (entry) => readEntry(store, entry), { concurrency: READS_AT_ONCE });
  return findingContent(plan, design, await observe(store, plan, design, slots));
}
