import type { Marked } from '../../../rig/boards/mark.js';
import type { Change } from '../../../rig/compare/changes.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import type { Verdict } from '../../../rig/compare/verdict/terms.js';
import type { ModelTotal } from '../../../rig/report/results.js';
import type { Holdings } from '../../holdings/holdings.js';
import { slug } from '../paths.js';
import { attemptComparison } from './attempt.js';
import { type Entry, readEntrySide } from './entries.js';
import { comparisonPath } from './paths.js';

/** One run in a model's history. */
export interface Step {
  entry: Entry;
  total: ModelTotal;
  about: Marked;
  /** What the endpoint said that it was. */
  versions: string[];
  /** Against the run before; null for the first, and where the two cannot be compared. */
  since: { path: string; verdict: Verdict; changes: Change[] } | null;
}

/** `series` and the result are oldest first. */
async function stepsOf(holdings: Holdings, series: Entry[]): Promise<Step[]> {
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
    const about = holdings.figures.marks.historyStep(slug(entry.model), entry.run, total, since?.verdict);
    steps.push({ entry, total, about, versions, since });
    before = { entry, side };
  }
  return steps;
}

export function seriesOf(holdings: Holdings, model: string, history: Entry[][]): Promise<Step[][]> {
  return holdings.remember(`history ${model}`, () => Promise.all(history.map((each) => stepsOf(holdings, each))));
}
