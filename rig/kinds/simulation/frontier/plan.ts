// What a check gives back comes from code that may be a stranger's, so it is parsed, not trusted.
import * as z from 'zod';
import { PICTURE_CHECK } from './names.js';
import { mostValues, type Shape } from './shape.js';

export const MAX_TRIALS = 32;
export const MAX_STEPS = 100_000;
/** In all the states of one trial, with every list at its longest. */
export const MAX_STATE_VALUES = 5_000_000;
export const MAX_PARAMS_LENGTH = 4_000_000;
export const MAX_WORDS_LENGTH = 500;

const count = z.int().nonnegative();
const shapeSchema: z.ZodType<Shape> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('number') }),
    z
      .object({ kind: z.literal('list'), length: count, items: z.array(shapeSchema) })
      .refine(({ length, items }) => items.length === 1 || items.length === length),
    z.object({ kind: z.literal('upTo'), most: count, item: shapeSchema }),
    z.object({ kind: z.literal('object'), fields: z.array(z.object({ name: z.string(), shape: shapeSchema })) }),
  ]),
);

/** The calls that the rig makes in one trial. */
export const callsSchema = z.object({
  id: z
    .string()
    .regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'a name has up to 40 letters, digits, "-" and "_"')
    .refine((id) => id !== PICTURE_CHECK, `"${PICTURE_CHECK}" is the name of another check`),
  params: z
    .record(z.string(), z.json())
    .refine((params) => JSON.stringify(params).length <= MAX_PARAMS_LENGTH, `is over ${MAX_PARAMS_LENGTH} characters`),
  steps: z.array(z.number()).max(MAX_STEPS),
  read: z.enum(['always', 'last']),
  shape: shapeSchema,
});
export type Calls = z.infer<typeof callsSchema>;

const trialSchema = callsSchema
  .extend({ nothing: z.number() })
  .refine(
    ({ shape, steps, read }) => mostValues(shape) * (read === 'always' ? steps.length + 1 : 1) <= MAX_STATE_VALUES,
    `its states may hold over ${MAX_STATE_VALUES} values`,
  );

export const planSchema = z.object({
  trials: z.array(trialSchema).min(1).max(MAX_TRIALS),
  combine: z.enum(['sum', 'mean', 'geometric mean']),
});
export type Plan = z.infer<typeof planSchema>;
export type PlannedTrial = Plan['trials'][number];

export const wordsSchema = z.string().min(1).max(MAX_WORDS_LENGTH);

export const verdictSchema = z.union([
  z.object({ broke: wordsSchema }),
  z.object({ value: z.number(), summary: wordsSchema }),
]);
export type Verdict = z.infer<typeof verdictSchema>;
