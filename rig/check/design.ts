import * as z from 'zod';
import { traitsOf } from '../kinds/kinds.js';
import { hashField } from '../records/fields.js';
import type { PlanRecord } from '../records/plan.js';
import { findingSchema } from '../records/snapshot.js';
import { MAX_ITEMS, stratumSchema } from './decide/observations.js';
import { MAX_CHOICES, PILOT_ROUNDS } from './sizes.js';

const sizeSchema = z.object({ items: z.int().min(0).max(MAX_ITEMS), choices: z.int().min(0).max(MAX_CHOICES) });
export type Size = z.infer<typeof sizeSchema>;

const asked = sizeSchema.extend({
  /** Its version, such as `check/1`, and the name of the generators that are frozen with it. */
  rules: z.string(),
  generators: z.string(),
  seed: z.string(),
  /** The items are dealt evenly among these. */
  strata: z.array(stratumSchema).max(MAX_ITEMS),
});

/** The pilot's runs so far, in order. */
const pilot = z.array(hashField).max(PILOT_ROUNDS);

/** A plan's `options`. It is fixed before the first request, and every task of the run follows from it. */
const designSchema = z.discriminatedUnion('stage', [
  asked.extend({ stage: z.literal('pilot'), pilot, baselineSize: sizeSchema }),
  asked.extend({ stage: z.literal('baseline'), pilot }),
  // The whole baseline, so that a check can be audited where the baseline's own archive cannot be reached.
  asked.extend({ stage: z.literal('check'), baseline: findingSchema.loose() }),
]);
export type Design = z.infer<typeof designSchema>;

/** Null for a run that `baseline` or `check` did not make. */
export function designOf(plan: PlanRecord): Design | null {
  const shaped = traitsOf(plan).endsInFinding && plan.draws === 1 && plan.models.length === 1;
  return (shaped && designSchema.safeParse(plan.options).data) || null;
}
