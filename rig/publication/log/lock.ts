import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { KeepbenchError } from '../../records/errors.js';
import { type Rival, withClaimAmong } from '../../store/claims.js';
import { SIGNING_PREFIX } from '../../store/recovery/traces.js';
import type { Store } from '../../store/store.js';

/** Another machine's claim this old was left by a crash: an append holds one for a few writes only. */
const STALE_MS = 60_000;
const PATIENCE_MS = 2.5 * STALE_MS;

const isLive = ({ label, isHere }: Rival): boolean =>
  isHere || Math.abs(Date.now() - Number.parseInt(label, 10)) < STALE_MS;

function describeWait({ isHere }: Rival): string {
  return isHere
    ? 'Waiting for another process on this machine, which is adding to the log.'
    : `Waiting for another publisher, which is adding to the log. If it was killed, its claim lapses within ${STALE_MS / 1000} s.`;
}

/**
 * Runs `work` while no other publisher does, with no conditional write. Where listings lag or clocks are far apart
 * this can fail, which is why an append also looks for a fork afterwards.
 */
export async function whileAlone<Result>(
  store: Store,
  work: () => Promise<Result>,
  onWait?: (message: string) => void,
): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let round = 1; Date.now() < deadline; round++) {
    const turn = await withClaimAmong(store, SIGNING_PREFIX, String(Date.now()), async (rivals) => {
      const rival = rivals.find(isLive);
      return rival ? { rival } : { result: await work() };
    });
    if (!turn.rival) return turn.result;
    if (round === 1) onWait?.(describeWait(turn.rival));
    await sleep(randomInt(Math.min(2000, 25 * 2 ** round)));
  }
  throw new KeepbenchError(
    'store_failed',
    `Another publisher kept the log of ${store.backend.location} busy. Nothing was published.`,
    'Try again when it has finished.',
  );
}
