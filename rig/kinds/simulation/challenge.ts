import * as z from 'zod';
import type { TaskRecord } from '../../records/plan.js';

export const MAX_BUDGET = 60;

export const budgetField = z
  .number()
  .positive()
  .refine((budget) => budget <= MAX_BUDGET, `give it in billions of units, up to ${MAX_BUDGET}`);

export const scaleFields = z.strictObject({
  unit: z.string().min(1).max(80).describe('What the value is in, such as kg or digits.'),
  plain: z.number().describe('The value of a plain textbook solution, which stands at 0.'),
  best: z.number().describe('The best value known, which stands at 100. It is below plain where less is better.'),
  logarithmic: z.boolean().describe('For sizes, such as a mass: equal ratios are equal steps.'),
});

/** What a rubric holds for a task whose check measures a value. */
export const challengeSchema = z.object({ budget: budgetField, scale: scaleFields });
export type ChallengeTerms = z.infer<typeof challengeSchema>;

export function challengeOf({ rubric }: TaskRecord): ChallengeTerms | null {
  return (rubric.challenge && challengeSchema.safeParse(rubric.challenge).data) || null;
}
