import * as z from 'zod';
import type { Measure } from '../../../records/score.js';

const knockOutsSchema = z.array(z.object({ term: z.string(), result: z.string(), why: z.string().optional() }));

/** What the knock-out of a stored live score found, in words. Null where it was not run. */
export function knockOutsIn({ details }: Measure & { state: 'scored' }): { term: string; finding: string }[] | null {
  const { data } = knockOutsSchema.safeParse(details?.knockout);
  return data?.map(({ term, result, why }) => ({ term, finding: why ? `${result}. ${why}` : result })) ?? null;
}
