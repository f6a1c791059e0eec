import * as z from 'zod';
import { logChoose, logGamma } from '../../stats/distributions.js';
import { ALPHA, POWER_LOGIT_DROP, rounded } from './limits.js';
import { type Pair, total } from './observations.js';

export const accuracySchema = z.object({
  answered: z.int(),
  right: z.int(),
  /** The baseline's accuracy on the same mix of kinds and levels. */
  expected: z.number(),
  /** The fewest right answers that pass. At 0 the test cannot fail. */
  line: z.int(),
  p: z.number(),
  failed: z.boolean(),
  /** The chance of failing an endpoint whose accuracy is `fallTo`. */
  power: z.number(),
  fallTo: z.number(),
});
export type Accuracy = z.infer<typeof accuracySchema>;

const logBeta = (a: number, b: number): number => logGamma(a) + logGamma(b) - logGamma(a + b);

/**
 * The one-sided p-value of Fisher's exact test for each possible count of right answers. It is computed as the
 * beta-binomial that it equals, which also takes a weighted baseline, whose counts are not whole.
 */
function pValues(asked: number, baselineRight: number, baselineWrong: number): number[] {
  if (baselineRight === 0) return Array.from({ length: asked + 1 }, () => 1);
  const [a, b] = [baselineRight, baselineWrong + 1];
  let below = 0;
  return Array.from({ length: asked + 1 }, (_, right) => {
    below += Math.exp(logChoose(asked, right) + logBeta(right + a, asked - right + b) - logBeta(a, b));
    return Math.min(1, below);
  });
}

function chanceOfFewer(count: number, asked: number, rate: number): number {
  const chances = Array.from({ length: count }, (_, right) =>
    Math.exp(logChoose(asked, right) + right * Math.log(rate) + (asked - right) * Math.log(1 - rate)),
  );
  return Math.min(
    1,
    total(chances, (chance) => chance),
  );
}

/**
 * Is the endpoint right less often than the baseline? The baseline is weighted to the items that were answered, so
 * leaving a hard kind unanswered raises the line. The line never depends on which answers were right.
 */
export function testAccuracy(pairs: readonly Pair[]): Accuracy {
  const answered = total(pairs, ({ endpoint }) => endpoint.answered);
  const right = total(pairs, ({ endpoint }) => endpoint.right);
  if (answered === 0) return { answered, right, expected: 0, line: 0, p: 1, failed: false, power: 0, fallTo: 0 };

  const expected =
    total(pairs, ({ baseline, endpoint }) => (endpoint.answered * baseline.right) / baseline.answered) / answered;
  // Uneven weights make the baseline worth fewer items than it has.
  const worth = 1 / total(pairs, ({ baseline, endpoint }) => (endpoint.answered / answered) ** 2 / baseline.answered);
  const p = pValues(answered, expected * worth, (1 - expected) * worth);
  const line = p.findIndex((value) => value > ALPHA);

  // Half an item on each side keeps the odds of a perfect baseline finite.
  const odds = ((expected * worth + 0.5) / ((1 - expected) * worth + 0.5)) * Math.exp(-POWER_LOGIT_DROP);
  const fallTo = Math.min(expected, odds / (1 + odds));
  return {
    answered,
    right,
    expected: rounded(expected),
    line,
    p: rounded(p[right] ?? 1),
    failed: right < line,
    power: rounded(chanceOfFewer(line, answered, fallTo)),
    fallTo: rounded(fallTo),
  };
}
