import * as z from 'zod';
import { canonicalJson } from '../../../records/canonical.js';
import { PageFault } from '../browser/faults.js';
import type { Instructions } from './meter/handover.js';
import { RULES } from './meter/rules.js';
import type { Calls } from './plan.js';
import { callMeter, type MeteredArtifact, readable, visitMetered } from './visit.js';

/** Null where it was not read, or would depend on the machine. */
const work = z.number().nonnegative().nullable();
const runSchema = z.union([
  z.object({ states: z.string(), work }),
  z.object({ broke: z.string().transform(readable), work }),
]);

/** A trial's states as JSON, or the rule that the page broke before it had given them all. */
export type Run = z.infer<typeof runSchema>;

/** The browser's own words name limits, which differ between machines. */
export const FAULTS: Record<PageFault['reason'], string> = {
  endless_loop: 'It never returned.',
  out_of_memory: 'It ran out of memory, or crashed its tab.',
  crashed: 'It ran out of memory, or crashed its tab.',
  navigated: RULES.navigation,
};

/** Parameters go in the order of a stored record, so that a replay gives the page the very same object. */
export function instructionsFor({ params, steps, read, shape }: Calls): Instructions {
  return { params: canonicalJson(params), steps, read, shape };
}

/** Loads the page afresh and makes the calls of one trial. */
export async function runTrial(artifact: MeteredArtifact, calls: Calls): Promise<Run> {
  const instructions = JSON.stringify(instructionsFor(calls));
  try {
    return await visitMetered(artifact, (page) => callMeter(page, 'runTrial', [instructions], runSchema));
  } catch (error) {
    if (error instanceof PageFault) return { broke: FAULTS[error.reason], work: null };
    throw error;
  }
}
