import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { KeepbenchError } from '../../records/errors.js';
import type { Store } from '../../store/store.js';

export const CLAIMS_PREFIX = 'private/publishing/';

/** A claim this old was left by a crash: an append holds one for a few writes only. */
const STALE_MS = 60_000;
const PATIENCE_MS = 2.5 * STALE_MS;

/**
 * Runs `work` while no other publisher does, with no conditional write. Each writes a claim and then lists the claims,
 * so of two rivals at least one sees the other, and steps back. Where listings lag or clocks are far apart this can
 * fail, which is why an append also looks for a fork afterwards.
 */
export async function whileAlone<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let round = 1; Date.now() < deadline; round++) {
    const claim = `${Date.now()}-${randomUUID()}`;
    await store.point(CLAIMS_PREFIX + claim);
    try {
      const rivals = (await store.names(CLAIMS_PREFIX)).filter((name) => name !== claim && isFresh(name));
      if (rivals.length === 0) return await work();
    } finally {
      await store.backend.remove(CLAIMS_PREFIX + claim);
    }
    await sleep(randomInt(Math.min(2000, 25 * 2 ** round)));
  }
  throw new KeepbenchError(
    'store_failed',
    `Another publisher kept the log of ${store.backend.location} busy. Nothing was published.`,
    'Try again when it has finished.',
  );
}

function isFresh(claim: string): boolean {
  return Math.abs(Date.now() - Number.parseInt(claim, 10)) < STALE_MS;
}
