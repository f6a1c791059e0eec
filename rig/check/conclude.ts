import { canonicalJson, type JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import { type PlanRecord, type Settings, slotAt } from '../records/plan.js';
import type { FindingRecord } from '../records/snapshot.js';
import { addFinding, listFindings } from '../store/runs.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { decide } from './decide/decide.js';
import { tooManyUnanswered } from './decide/limits.js';
import { type Observations, total } from './decide/observations.js';
import { type Design, designOf } from './design.js';
import { asBaseline, type BaselineContent, type VerdictContent } from './findings.js';
import { observe } from './observe.js';

function changedSettings(before: Settings, after: Settings): string[] {
  const names = Object.keys({ ...before, ...after }) as (keyof Settings)[];
  return names.filter((name) => canonicalJson(before[name] ?? null) !== canonicalJson(after[name] ?? null)).sort();
}

export function isTooIncomplete({ tallies, planned }: Observations): boolean {
  return tooManyUnanswered(
    total(tallies, ({ answered }) => answered),
    planned,
  );
}

function contentOf(plan: PlanRecord, design: Design, seen: Observations): BaselineContent | VerdictContent {
  const { id, provider, name, settings, endpoint } = slotAt(plan, 0).model;
  const { rules, generators } = design;
  const measured = { rules, generators, date: plan.createdAt, model: { id, provider, name, settings, endpoint } };
  if (design.stage !== 'check') return { ...measured, ...seen };

  const baseline = asBaseline(design.baseline);
  if (!baseline) throw new KeepbenchError('corrupt', 'The plan of this check holds no baseline.', 'Do not trust it.');
  return {
    ...measured,
    ...decide(baseline, seen, baseline.model.settings.maxTokens),
    baseline: { run: baseline.run, finding: baseline.finding, date: baseline.date, model: baseline.model },
    changedSettings: changedSettings(baseline.model.settings, settings),
  };
}

/** What a run's finding must say, as it reads back from the store. */
export function findingContent(plan: PlanRecord, design: Design, seen: Observations): JsonObject {
  return JSON.parse(canonicalJson(contentOf(plan, design, seen)));
}

/**
 * Brings the finding of a baseline or a check up to date with its draws and scores. The newest finding stands.
 * Null for any other run, and for a baseline with too many items unanswered.
 */
export async function concludeRun(store: Store, run: Hash): Promise<FindingRecord | null> {
  const plan = await store.getRecord(run, 'plan');
  const design = designOf(plan);
  if (!design || design.stage === 'pilot') return null;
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
