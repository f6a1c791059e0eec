import type { Interval } from '../stats/intervals.js';
import type { Tally } from '../stats/tally.js';
import { toldApart } from '../stats/told-apart.js';
import { asFraction } from './index-figures.js';
import type { ModelTotal, ResultRow } from './results.js';

/** One model's results. Contenders that are ranked together have the same tasks, in the same order. */
export interface Contender {
  total: ModelTotal;
  rows: ResultRow[];
}

/** The places that a contender could hold, given whom it can be told apart from. */
export interface Places {
  best: number;
  worst: number;
}

/** `places` is null when it has no result on some task, so that its pass rate is over other tasks than the rest. */
export type Placed<Each extends Contender> = Each & { places: Places | null };

const levelOf = ({ index, passRate }: ModelTotal): Interval | null => index ?? passRate;
const isRankable = ({ rows }: Contender): boolean => rows.every(({ judged }) => judged > 0);
const rateOf = ({ total }: Contender): number => levelOf(total)?.estimate ?? -1;
const talliesOf = ({ rows }: Contender): Tally[] =>
  rows.map(({ passed, judged, indices }) => ({ passed, n: judged, indices: indices?.map(asFraction) }));

// A test takes milliseconds and a table needs one for each pair, so a verdict is kept as long as both results are.
const verdicts = new WeakMap<ModelTotal, WeakMap<ModelTotal, boolean>>();

function differ(a: Contender, b: Contender): boolean {
  const ofA = verdicts.get(a.total) ?? new WeakMap<ModelTotal, boolean>();
  const verdict = ofA.get(b.total) ?? verdicts.get(b.total)?.get(a.total) ?? toldApart(talliesOf(a), talliesOf(b));
  verdicts.set(a.total, ofA.set(b.total, verdict));
  return verdict;
}

/** By index or else by pass rate, with the unranked last. Of equal rates the surer comes first; no other score breaks a tie. */
export function inRankOrder<Each extends Contender>(contenders: Each[]): Each[] {
  return contenders.toSorted(
    (a, b) =>
      Number(isRankable(b)) - Number(isRankable(a)) ||
      rateOf(b) - rateOf(a) ||
      (levelOf(b.total)?.low ?? 0) - (levelOf(a.total)?.low ?? 0) ||
      Number(a.total.model > b.total.model) - Number(a.total.model < b.total.model),
  );
}

/**
 * The places of `shown` among `all`. "Cannot be told apart" is not transitive, so each gets a range of places rather
 * than a tie. Each takes a test against every rival, so a caller asks only for those that it shows.
 */
export function standingsOf<Each extends Contender>(shown: Each[], all: Each[]): Placed<Each>[] {
  const field = all.filter(isRankable);
  return shown.map((contender) => {
    if (!isRankable(contender)) return { ...contender, places: null };
    const rate = rateOf(contender);
    const better = field.filter((rival) => rateOf(rival) > rate && differ(contender, rival)).length;
    const worse = field.filter((rival) => rateOf(rival) < rate && differ(contender, rival)).length;
    return { ...contender, places: { best: 1 + better, worst: field.length - worse } };
  });
}
