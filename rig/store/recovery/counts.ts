// Some copiers drop empty files, and a slot that has lost its pointer looks like one that was never drawn. A run's
// count is not empty, so it stays, and shows the loss without a reading of every blob.
import * as z from 'zod';
import { countField } from '../../records/fields.js';
import type { Hash } from '../../records/hash.js';
import { withPulse } from '../pulse.js';
import { runKeys } from '../runs.js';
import type { Store } from '../store.js';

export const COUNTS_PREFIX = 'private/counts/';

const countSchema = z.object({ draws: countField, scores: countField });
export type PointerCount = z.infer<typeof countSchema>;

/** Null for a run that 0.1.0 or `mirror` wrote. */
async function notedCount(store: Store, run: Hash): Promise<PointerCount | null> {
  const bytes = await store.backend.get(COUNTS_PREFIX + run);
  try {
    return bytes && countSchema.parse(JSON.parse(String(bytes)));
  } catch {
    return null;
  }
}

export function noteCount(store: Store, run: Hash, count: PointerCount): Promise<void> {
  return store.backend.put(COUNTS_PREFIX + run, Buffer.from(JSON.stringify(count)));
}

async function countPointers(store: Store, run: Hash): Promise<PointerCount> {
  const count = { draws: 0, scores: 0 };
  for await (const key of store.backend.list(runKeys.slots(run))) {
    const match = /\/\d+\/[0-9a-f]{64}(\.[0-9a-f]{64})?$/.exec(key);
    if (match) count[match[1] ? 'scores' : 'draws']++;
  }
  return count;
}

/** How many pointers the run's slots had and now lack. Null when the run has no count. */
export async function shortfallOf(store: Store, run: Hash): Promise<number | null> {
  const noted = await notedCount(store, run);
  if (!noted) return null;
  const { draws, scores } = await countPointers(store, run);
  return Math.max(0, noted.draws - draws) + Math.max(0, noted.scores - scores);
}

/** For one who knows that the run has all the pointers that it can have. */
export async function recount(store: Store, run: Hash): Promise<void> {
  const [noted, now] = [await notedCount(store, run), await countPointers(store, run)];
  if (noted?.draws !== now.draws || noted.scores !== now.scores) await noteCount(store, run, now);
}

async function raiseCount(store: Store, run: Hash): Promise<void> {
  const noted = await notedCount(store, run);
  if (!noted) return;
  const now = await countPointers(store, run);
  if (now.draws <= noted.draws && now.scores <= noted.scores) return;
  await noteCount(store, run, { draws: Math.max(now.draws, noted.draws), scores: Math.max(now.scores, noted.scores) });
}

/**
 * For whatever adds draws or scores. Until their count is noted, a pulse shows that a record with no pointer may be
 * the work of a crash.
 */
export function whileAddingTo<Result>(store: Store, run: Hash, work: () => Promise<Result>): Promise<Result> {
  return withPulse(store, run, async () => {
    const result = await work();
    // A count that is too low is still true.
    await raiseCount(store, run).catch(() => {});
    return result;
  });
}
