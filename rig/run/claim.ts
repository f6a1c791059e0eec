import { setTimeout as sleep } from 'node:timers/promises';
import { KeepbenchError } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import { type Rival, withClaimAmong } from '../store/claims.js';
import type { Store } from '../store/store.js';
import type { Shard } from './shard.js';

const TRIES = 3;

/** Does `work` unless another process on this machine is filling the same slots, which would pay for each twice. */
export async function withClaim<T>(store: Store, run: Hash, shard: Shard, work: () => Promise<T>): Promise<T> {
  const own = `${shard.index % shard.count}-${shard.count}`;
  const overlaps = ({ label, isHere }: Rival): boolean =>
    isHere && (label === own || !label.endsWith(`-${shard.count}`));
  for (let turn = 0; turn < TRIES; turn++) {
    // Two that start together both step back, and the random pause lets one go first.
    if (turn > 0) await sleep(Math.random() * 200);
    const done = await withClaimAmong(store, `private/filling/${run}/`, own, async (rivals) =>
      rivals.some(overlaps) ? null : { result: await work() },
    );
    if (done) return done.result;
  }
  throw new KeepbenchError(
    'usage',
    `Another process on this machine is filling run ${shortId(run)}, and both would pay for the same draws.`,
    'Let it finish, or stop it first. To share the work, give each its own --shard I/N with the same N.',
  );
}
