import * as z from 'zod';
import { TOP_LEVEL } from '../../kinds/competence/generators/generator.js';

/** One kind of item at one level. Endpoints are compared within these, never across them. */
export const stratumSchema = z.object({ generator: z.string().max(100), level: z.int().min(1).max(TOP_LEVEL) });
export type Stratum = z.infer<typeof stratumSchema>;

export const MAX_ITEMS = 10_000;

const count = z.int().min(0).max(MAX_ITEMS);

export const tallySchema = stratumSchema
  .extend({
    answered: count,
    right: count,
    /** Answered, and wrong. */
    cutOff: count,
    /** Answers whose reasoning was counted but not shown. */
    hidden: count,
    /** Output tokens, for each answer that reported them. */
    tokens: z.array(z.int().positive()).max(MAX_ITEMS),
  })
  .refine(({ answered, right, cutOff, tokens }) => right + cutOff <= answered && tokens.length <= answered);
export type Tally = z.infer<typeof tallySchema>;

/** How often each answer to one open question was given. */
export const choicesSchema = z.object({
  question: z.string().max(100),
  counts: z.array(z.tuple([z.string(), count])).max(MAX_ITEMS),
});
export type Choices = z.infer<typeof choicesSchema>;

export interface Answer extends Stratum {
  outcome: 'right' | 'wrong' | 'cut_off';
  tokens: number | null;
  hidden: boolean;
}

/** What a run showed. Items that got no answer are in `planned` and in no tally. */
export interface Observations {
  planned: number;
  tallies: Tally[];
  choices: Choices[];
}

export const sameStratum = (a: Stratum, b: Stratum): boolean => a.generator === b.generator && a.level === b.level;

export function total<Value>(values: readonly Value[], amount: (value: Value) => number): number {
  return values.reduce((sum, value) => sum + amount(value), 0);
}

/** One tally for each of `strata`, in that order. */
export function tallyAnswers(strata: readonly Stratum[], answers: readonly Answer[]): Tally[] {
  return strata.map(({ generator, level }) => {
    const own = answers.filter((answer) => answer.generator === generator && answer.level === level);
    return {
      generator,
      level,
      answered: own.length,
      right: own.filter(({ outcome }) => outcome === 'right').length,
      cutOff: own.filter(({ outcome }) => outcome === 'cut_off').length,
      hidden: own.filter(({ hidden }) => hidden).length,
      tokens: own.flatMap(({ tokens }) => tokens ?? []),
    };
  });
}

/** The commonest choice first. */
export function tallyChoices(question: string, choices: readonly string[]): Choices {
  const counts = new Map<string, number>();
  for (const choice of choices) counts.set(choice, (counts.get(choice) ?? 0) + 1);
  return { question, counts: [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)) };
}

export interface Pair {
  baseline: Tally;
  endpoint: Tally;
}

/** The strata in which both sides answered. */
export function pairUp(baseline: readonly Tally[], endpoint: readonly Tally[]): Pair[] {
  return endpoint.flatMap((own) => {
    const other = baseline.find((tally) => sameStratum(tally, own));
    return other && other.answered > 0 && own.answered > 0 ? [{ baseline: other, endpoint: own }] : [];
  });
}
