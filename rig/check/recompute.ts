import { pMapIterable } from 'p-map';
import { canonicalJson, type JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import type { TaskRecord } from '../records/plan.js';
import type { FindingRecord, SlotEntry } from '../records/snapshot.js';
import { READS_AT_ONCE } from '../store/slots.js';
import { readEntry } from '../store/snapshots.js';
import type { Store } from '../store/store.js';
import { designOf } from './design.js';
import { RULES } from './rules.js';

/** A title is only shown, so rewording one changes nothing. */
function substanceOf(tasks: TaskRecord[]): string {
  return canonicalJson(
    tasks.map(({ kind, id, tags, prompt, rubric, files }) => ({ kind, id, tags, prompt, rubric, files })),
  );
}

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
  if (design?.stage !== finding.name || !RULES.versions.includes(design.rules)) return null;
  const { generators, tasksOf, observe, findingContent } = await RULES.load(design.rules);

  const forged = (what: string): KeepbenchError =>
    new KeepbenchError('corrupt', `In run ${finding.plan}, ${what}.`, 'Do not trust its findings.');
  if (
    design.generators !== generators ||
    substanceOf(tasksOf(design).map(({ record }) => record)) !== substanceOf(plan.tasks)
  ) {
    throw forged('the items are not the ones that the seed gives');
  }
  if (!entries.every(({ slot }, index) => slot > (entries[index - 1]?.slot ?? -1) && slot < plan.tasks.length)) {
    throw forged('a slot is repeated or not in the plan');
  }
  const slots = pMapIterable(entries, (entry) => readEntry(store, entry), { concurrency: READS_AT_ONCE });
  return findingContent(plan, design, await observe(store, plan, design, slots));
}
