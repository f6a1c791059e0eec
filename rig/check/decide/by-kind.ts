import * as z from 'zod';
import { mean } from '../../stats/tally.js';
import { logLengths, weightedMean } from './length.js';
import { rounded } from './limits.js';
import { type Pair, total } from './observations.js';

const sideSchema = z.object({
  answered: z.int(),
  right: z.int(),
  cutOff: z.int(),
  /** The geometric mean of output tokens. */
  tokens: z.number().nullable(),
});

export const kindResultSchema = z.object({
  generator: z.string(),
  levels: z.array(z.int()),
  baseline: sideSchema,
  endpoint: sideSchema,
});
export type KindResult = z.infer<typeof kindResultSchema>;

/** Where a difference lies. Each kind has too few items for a verdict of its own. */
export function resultsByKind(pairs: readonly Pair[], maxTokens: number): KindResult[] {
  return [...new Set(pairs.map(({ endpoint }) => endpoint.generator))].map((generator) => {
    const own = pairs.filter(({ endpoint }) => endpoint.generator === generator);
    const lengths = logLengths(own, maxTokens);
    const side = (name: keyof Pair): KindResult['baseline'] => ({
      answered: total(own, (pair) => pair[name].answered),
      right: total(own, (pair) => pair[name].right),
      cutOff: total(own, (pair) => pair[name].cutOff),
      tokens: lengths.length > 0 ? rounded(Math.exp(weightedMean(lengths, (logs) => mean(logs[name])))) : null,
    });
    return {
      generator,
      levels: own.map(({ endpoint }) => endpoint.level),
      baseline: side('baseline'),
      endpoint: side('endpoint'),
    };
  });
}
