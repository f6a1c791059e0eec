import type { Marked } from '../../../rig/boards/mark.js';
import type { ModelTotal } from '../../../rig/report/results.js';
import type { Holdings } from '../../holdings/holdings.js';
import { slug } from '../paths.js';
import { type Brief, briefOf } from './attempt.js';
import { baselineFor } from './baseline.js';
import type { Entry } from './entries.js';
import { comparisonPath } from './paths.js';

/** One run in a model's history. */
export interface Step {
  entry: Entry;
  total: ModelTotal;
  about: Marked;
  /** What the endpoint said that it was. */
  versions: string[];
  /** Null where no earlier run can be compared with it. `passedOver` is true if a run lies between the two. */
  since: (Brief & { path: string; baseline: Entry; passedOver: boolean }) | null;
}

/** What the endpoint said that it was. */
function servedAs({ held, model }: Entry): string[] {
  return [...new Set(held.portions.flatMap((portion) => (portion.model.id === model && portion.served) || []))].sort();
}

/** `series` and the result are oldest first. */
async function stepsOf(holdings: Holdings, series: Entry[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (const [at, entry] of series.entries()) {
    const { total } = entry;
    const baseline = baselineFor(entry, series.slice(0, at));
    const brief = baseline && (await briefOf(holdings, [baseline, entry]));
    const since = brief
      ? { ...brief, path: comparisonPath(baseline, entry), baseline, passedOver: baseline !== series[at - 1] }
      : null;
    const versions = servedAs(entry);
    const about = holdings.figures.marks.historyStep(slug(entry.model), entry.run, total, since?.verdict);
    steps.push({ entry, total, about, versions, since });
  }
  return steps;
}

export function seriesOf(holdings: Holdings, model: string, history: Entry[][]): Promise<Step[][]> {
  return holdings.remember(`history ${model}`, () => Promise.all(history.map((each) => stepsOf(holdings, each))));
}
