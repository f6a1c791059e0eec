import { canonicalJson, type JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { type PlanRecord, type Settings, slotAt } from '../records/plan.js';
import { decide } from './decide/decide.js';
import { tooManyUnanswered } from './decide/limits.js';
import { type Observations, total } from './decide/observations.js';
import type { Design } from './design.js';
import { asBaseline, type BaselineContent, type VerdictContent } from './findings.js';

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
