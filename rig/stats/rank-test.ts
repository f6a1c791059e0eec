import { normalCdf } from './distributions.js';
import { sum } from './tally.js';

/** Each value's rank among `values`, as a distance from the middle rank and a share of their number. Ties share. */
function centredRanks(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const spans = new Map<number, { first: number; last: number }>();
  for (const [index, value] of sorted.entries())
    spans.set(value, { first: spans.get(value)?.first ?? index, last: index });
  return values.map((value) => {
    const { first = 0, last = 0 } = spans.get(value) ?? {};
    return (first + last - (values.length - 1)) / 2 / (values.length + 1);
  });
}

/** The two-sided p-value of van Elteren's test, a rank-sum test within each task, by its normal approximation. */
export function rankTest(tasks: readonly { baseline: number[]; candidate: number[] }[]): number {
  let statistic = 0;
  let variance = 0;
  for (const { baseline, candidate } of tasks) {
    if (baseline.length === 0 || candidate.length === 0) continue;
    const ranks = centredRanks([...baseline, ...candidate]);
    const weight = (baseline.length * candidate.length) / (ranks.length * (ranks.length - 1));
    statistic += sum(ranks.slice(baseline.length));
    variance += weight * sum(ranks.map((rank) => rank ** 2));
  }
  return variance === 0 ? 1 : 2 * normalCdf(-Math.abs(statistic) / Math.sqrt(variance));
}
