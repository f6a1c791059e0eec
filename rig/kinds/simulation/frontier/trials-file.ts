import * as z from 'zod';
import { callsSchema, MAX_TRIALS } from './plan.js';

/** All that a replay needs besides the artifact. */
export const frontierTrialsSchema = z.object({
  /** Whose meter plays them again. */
  scorer: z.string(),
  seed: z.string(),
  budget: z.number().positive(),
  trials: z
    .array(
      callsSchema.extend({
        /** Of the states that were judged. Null if the page broke a rule before it had given them all. */
        digest: z.string().nullable(),
      }),
    )
    .min(1)
    .max(MAX_TRIALS),
});
export type FrontierTrials = z.infer<typeof frontierTrialsSchema>;
