import * as z from 'zod';
import { seededRandom } from '../../../stats/random.js';

export const MAX_TRIALS = 16;
export const MAX_COMPARISONS = 16;
export const MAX_STEPS = 1_000_000;
export const MAX_FIELDS = 4096;

const name = z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'a name has up to 40 letters, digits, "-" and "_"');
const params = z.record(z.string(), z.json());
const dt = z.number().positive();
const steps = z.int().positive().max(MAX_STEPS, `duration / dt is over ${MAX_STEPS} steps`);

const comparison = z.object({
  quantity: name,
  unit: z.string().max(40),
  tolerance: z.number().positive(),
  expected: z
    .array(z.number().nullable())
    .refine((values) => values.some((value) => value !== null), 'is null at every time, so it could never fail'),
});

const trial = z.object({
  id: name,
  law: z.string().max(500),
  params,
  dt,
  /** The steps between one sample and the next. */
  stride: steps,
  times: z.array(z.number()).min(2).max(100),
  /** The path to each number that the state must hold. */
  fields: z.array(z.array(z.string())).min(1).max(MAX_FIELDS),
  comparisons: z.array(comparison).min(1).max(MAX_COMPARISONS),
});

/** What a check asks for, as plain data. It comes from code that may be a stranger's, so it is parsed, not trusted. */
export const planSchema = z.object({
  trials: z
    .array(trial.refine((each) => each.stride * (each.times.length - 1) <= MAX_STEPS, `is over ${MAX_STEPS} steps`))
    .min(1)
    .max(MAX_TRIALS),
  picture: z.object({ starts: z.tuple([params, params]), dt, steps }),
});
export type Plan = z.infer<typeof planSchema>;
export type PlannedTrial = Plan['trials'][number];

/** What the page did in a trial: a row of numbers at each time, one for each field, until it finished or broke. */
export const recordingSchema = z.object({ rows: z.array(z.array(z.number())), fault: z.string().nullable() });
export type Recording = z.infer<typeof recordingSchema>;

/** The measured values, by trial, comparison and time. */
export const readingsSchema = z.array(z.array(z.array(z.number().nullable())));
export type Readings = z.infer<typeof readingsSchema>;

export function seedWords(seed: string): number[] {
  const random = seededRandom(`physics ${seed}`);
  return Array.from({ length: 4 }, () => random.int(-(2 ** 31), 2 ** 31 - 1));
}
