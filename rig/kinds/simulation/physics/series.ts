import * as z from 'zod';

/** The key of the series among a score's `files`. */
export const SERIES_FILE = 'physics-series.json';

const comparisonSchema = z.object({
  /** The id of the check that it earned or lost, `<trial>/<quantity>`. */
  id: z.string(),
  quantity: z.string(),
  unit: z.string(),
  /** How far `measured` may lie from `expected`, in `unit`. */
  tolerance: z.number(),
  /** One value for each of the trial's `times`; null where the page gave no number. */
  measured: z.array(z.number().nullable()),
  /** Null where nothing is expected, such as at the instant of an impact. */
  expected: z.array(z.number().nullable()),
  passed: z.boolean(),
});
export type ComparisonSeries = z.infer<typeof comparisonSchema>;

const trialSchema = z.object({
  id: z.string(),
  /** Where the expected values come from, in a sentence. */
  law: z.string(),
  params: z.record(z.string(), z.json()),
  dt: z.number(),
  times: z.array(z.number()),
  comparisons: z.array(comparisonSchema),
});
export type TrialSeries = z.infer<typeof trialSchema>;

/** Everything that a physics score compared, as stored beside it. */
export const physicsSeriesSchema = z.object({ seed: z.string(), trials: z.array(trialSchema) });
export type PhysicsSeries = z.infer<typeof physicsSeriesSchema>;
