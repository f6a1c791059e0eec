import { byPreference, isUsable } from '../../../rig/check/find-baseline.js';
import { asBaseline, asVerdict, type Baseline, type EndpointVerdict } from '../../../rig/check/findings.js';
import type { Hash } from '../../../rig/records/hash.js';
import type { Holdings } from '../../holdings/holdings.js';
import { baselinePath, checkPath } from './paths.js';

export interface Findings {
  /** Newest first. */
  baselines: Baseline[];
  verdicts: EndpointVerdict[];
  /** For each model, the baseline that a check would use. */
  preferred: Baseline[];
}

export function findingsOf(holdings: Holdings): Findings {
  return holdings.remember('competence', () => {
    const standing = holdings.runs.map(({ findings }) => findings.at(-1)?.record);
    const baselines = standing.flatMap((record) => asBaseline(record) ?? []);
    const best = new Map<string, Baseline>();
    for (const baseline of baselines.filter(isUsable).sort(byPreference)) {
      if (!best.has(baseline.model.id)) best.set(baseline.model.id, baseline);
    }
    return {
      baselines,
      verdicts: standing.flatMap((record) => asVerdict(record) ?? []),
      preferred: [...best.values()].sort((a, b) => (a.model.id < b.model.id ? -1 : 1)),
    };
  });
}

/** The page of a run's baseline or verdict; null when it has neither. */
export function findingPath(holdings: Holdings, run: Hash): string | null {
  const { baselines, verdicts } = findingsOf(holdings);
  if (baselines.some((baseline) => baseline.run === run)) return baselinePath(run);
  return verdicts.some((finding) => finding.run === run) ? checkPath(run) : null;
}
