import { canonicalJson } from '../records/canonical.js';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import type { FindingRecord } from '../records/snapshot.js';
import { addFinding, listFindings } from '../store/runs.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { designOf } from './design.js';
import { isTooIncomplete } from './finding-content.js';
import { RULES } from './rules.js';

/**
 * Brings the finding of a baseline or a check up to date with its draws and scores. The newest finding stands.
 * Null for any other run, and for a baseline with too many items unanswered.
 */
export async function concludeRun(store: Store, run: Hash): Promise<FindingRecord | null> {
  const plan = await store.getRecord(run, 'plan');
  const design = designOf(plan);
  if (!design || design.stage === 'pilot') return null;
  const { observe, findingContent } = await RULES.load(design.rules);
  const seen = await observe(store, plan, design, readSlots(store, run));
  if (design.stage === 'baseline' && isTooIncomplete(seen)) return null;

  const content = findingContent(plan, design, seen);
  const last = (await listFindings(store, run)).at(-1)?.finding;
  if (last && canonicalJson(last.content) === canonicalJson(content)) return last;
  const createdAt = new Date(Math.max(Date.now(), last ? Date.parse(last.createdAt) + 1 : 0)).toISOString();
  const finding: FindingRecord = {
    type: 'finding',
    format: FORMAT,
    plan: run,
    name: design.stage,
    createdAt,
    content,
    files: {},
  };
  await addFinding(store, finding);
  return finding;
}
