import type { Change } from '../../../rig/compare/changes.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import type { Verdict } from '../../../rig/compare/verdict/terms.js';
import type { ModelTotal } from '../../../rig/report/results.js';
import type { Holdings } from '../../holdings/holdings.js';
import { attemptComparison } from './attempt.js';
import { type Entry, readEntrySide } from './entries.js';
import { comparisonPath } from './paths.js';

/** One run in a model's history. */
export interface Step {
  entry: Entry;
  total: ModelTotal;
  /** What the endpoint said that it was. */
  versions: string[];
  /** Against the run before; null for the first, and where the two cannot be compared. */
  since: { path: string; verdict: Verdict; changes: Change[] } | null;
}

/** `series` and the result are oldest first. */
export async function stepsOf(holdings: Holdings, series: Entry[]): Promise<Step[]> {
  const steps: Step[] = [];
  let before: { entry: Entry; side: ReadSide } | undefined;
  for (const entry of series) {
    const total = entry.held.report.models.find(({ model }) => model === entry.model);
    if (!total) continue;
    // The answers' texts feed only the side signals, which a history does not show.
    const side: ReadSide = { ...(await readEntrySide(holdings, entry)), texts: [] };
    const result = before && attemptComparison(before.side, side);
    const since =
      before && result && 'verdict' in result
        ? { path: comparisonPath(before.entry, entry), verdict: result.verdict, changes: result.changes.found }
        : null;
    const versions = [...new Set(side.answered.flatMap((draw) => draw.served.model ?? []))].sort();
    steps.push({ entry, total, versions, since });
    before = { entry, side };
  }
  return steps;
}
