import * as z from 'zod';
import { normalCdf, tQuantile } from '../../stats/distributions.js';
import { mean } from '../../stats/tally.js';
import { ALPHA, LONGER, POWER_LONGER, rounded } from './limits.js';
import { type Pair, total } from './observations.js';

const FEWEST_COUNTS = 10;

export const lengthSchema = z.discriminatedUnion('state', [
  z.object({
    state: z.literal('tested'),
    counted: z.int(),
    /** The endpoint's output tokens over the baseline's, as geometric means, with a 99% interval. */
    ratio: z.number(),
    low: z.number(),
    high: z.number(),
    /** The ratio from which it fails. */
    line: z.number(),
    failed: z.boolean(),
    shorter: z.boolean(),
    /** The chance of failing an endpoint that reasons 25% longer. */
    power: z.number(),
  }),
  z.object({ state: z.literal('skipped'), noCountFrom: z.enum(['baseline', 'endpoint']) }),
]);
export type Length = z.infer<typeof lengthSchema>;

function variance(values: readonly number[]): number {
  const centre = mean(values);
  return total(values, (value) => (value - centre) ** 2) / (values.length - 1);
}

export interface LogLengths {
  baseline: number[];
  endpoint: number[];
}

/** Lengths vary by factors, so they are compared as logarithms. A count past the limit stands at the limit. */
export function logLengths(pairs: readonly Pair[], maxTokens: number): LogLengths[] {
  const logs = (tokens: number[]): number[] => tokens.map((count) => Math.log(Math.min(count, maxTokens)));
  return pairs
    .map(({ baseline, endpoint }) => ({ baseline: logs(baseline.tokens), endpoint: logs(endpoint.tokens) }))
    .filter(({ baseline, endpoint }) => baseline.length > 1 && endpoint.length > 0);
}

/** The mean of `figure` over the strata, each weighted by the endpoint's counts there. */
export function weightedMean(strata: readonly LogLengths[], figure: (stratum: LogLengths) => number): number {
  return (
    total(strata, (stratum) => stratum.endpoint.length * figure(stratum)) /
    total(strata, ({ endpoint }) => endpoint.length)
  );
}

/** Does the endpoint spend more tokens than the baseline on the same kinds and levels? */
export function testLength(pairs: readonly Pair[], maxTokens: number): Length {
  const strata = logLengths(pairs, maxTokens);
  const gaps = strata.flatMap(({ baseline, endpoint }) => {
    const usual = mean(baseline);
    return endpoint.map((log) => log - usual);
  });
  const enough = Math.max(FEWEST_COUNTS, total(pairs, ({ endpoint }) => endpoint.answered) / 2);
  if (gaps.length < enough) {
    const endpointCounts = total(pairs, ({ endpoint }) => endpoint.tokens.length);
    return { state: 'skipped', noCountFrom: endpointCounts < enough ? 'endpoint' : 'baseline' };
  }

  // Lengths are skewed, and then either side's variance alone is too small just when the mean is unusual.
  const spread = Math.max(
    variance(gaps),
    weightedMean(strata, ({ baseline }) => variance(baseline)),
  );
  const baselineError = weightedMean(
    strata,
    ({ baseline, endpoint }) => (variance(baseline) * endpoint.length) / baseline.length,
  );
  const error = Math.sqrt((spread + baselineError) / gaps.length);
  const chance = tQuantile(1 - ALPHA, gaps.length - 1) * error;
  const gap = mean(gaps);
  const line = rounded(Math.max(LONGER, Math.exp(chance)));
  const ratio = rounded(Math.exp(gap));

  // Answers near the limit cannot grow by the full amount.
  const growth = weightedMean(strata, ({ baseline }) =>
    mean(baseline.map((log) => Math.min(Math.log(POWER_LONGER), Math.log(maxTokens) - log))),
  );
  return {
    state: 'tested',
    counted: gaps.length,
    ratio,
    low: rounded(Math.exp(gap - chance)),
    high: rounded(Math.exp(gap + chance)),
    line,
    failed: ratio >= line,
    shorter: ratio * line <= 1,
    power: rounded(normalCdf((growth - Math.log(line)) / Math.max(error, 1e-6))),
  };
}
