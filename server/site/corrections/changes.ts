import type { CorrectionRecord } from '../../../rig/records/correction.js';
import type { ResultRow } from '../../../rig/report/results.js';
import { countsText, meanText } from '../../../rig/report/wording.js';
import type { Holdings } from '../../holdings/holdings.js';

export interface Change {
  model: string;
  task: string;
  before: string;
  after: string;
}

function figuresOf(row: ResultRow): string {
  const means = Object.entries(row.measures).map(([name, mean]) => `${name} ${meanText(mean)}`);
  return [countsText(row), ...means].join('; ');
}

/** Each result that a correction changed, as it read before and after. */
export function changesIn(holdings: Holdings, { runs, replaces }: CorrectionRecord): Change[] {
  if (!replaces) return [];
  return holdings.remember(`changes ${replaces.before} ${replaces.after}`, () => {
    const versions = holdings.run(runs[0] ?? '')?.versions ?? [];
    const [before = [], after = []] = [replaces.before, replaces.after].map(
      (id) => versions.find(({ snapshot }) => snapshot === id)?.report.results,
    );
    // Both versions follow one plan, so their rows are in the same order.
    return before
      .map((row, index) => ({ ...row, before: figuresOf(row), after: figuresOf(after[index] ?? row) }))
      .filter((change) => change.before !== change.after);
  });
}
