import { type Hash, isHash } from '../../records/hash.js';
import { PULSES_PREFIX } from '../pulse.js';
import type { Store } from '../store.js';
import { LOOKALIKES_PREFIX } from './lookalikes.js';
import { COPYING_PREFIX, unfinishedAmong } from './unfinished-copies.js';

export const LOST_PREFIX = 'private/lost/';
export const SIGNING_PREFIX = 'private/publishing/';
const PRIVATE_PREFIX = 'private/';

/** A record that is gone, and whose pointers were removed. `slot` is null for a score. */
export interface WrittenOff {
  run: Hash;
  slot: number | null;
  id: Hash;
}

export const writtenOffKey = ({ run, slot, id }: WrittenOff): string => `${LOST_PREFIX}${run}/${slot ?? 'score'}-${id}`;

/** What the keys under `private/` tell. No model's output can add one. */
export interface Traces {
  /** Runs that were planned in this store, or copied into it. */
  planned: Set<Hash>;
  /** Runs that a process is adding to, or was when it was killed. */
  unsettled: Set<Hash>;
  /** Runs, or `MIRROR`. */
  copying: Set<string>;
  /** A process is adding to the log, or was when it was killed. */
  isSigning: boolean;
  lookalikes: Set<Hash>;
  writtenOff: WrittenOff[];
}

export async function readTraces(store: Store): Promise<Traces> {
  const names = await store.names(PRIVATE_PREFIX);
  const under = (prefix: string): string[] =>
    names.flatMap((name) =>
      (PRIVATE_PREFIX + name).startsWith(prefix) ? (PRIVATE_PREFIX + name).slice(prefix.length) : [],
    );
  return {
    planned: new Set(names.filter(isHash)),
    unsettled: new Set(under(PULSES_PREFIX).map((name) => name.slice(0, 64))),
    copying: unfinishedAmong(under(COPYING_PREFIX)),
    isSigning: under(SIGNING_PREFIX).length > 0,
    lookalikes: new Set(under(LOOKALIKES_PREFIX)),
    writtenOff: under(LOST_PREFIX).flatMap((name) => {
      const [, run, slot, id] = /^([0-9a-f]{64})\/(?:(\d+)|score)-([0-9a-f]{64})$/.exec(name) ?? [];
      return run && id ? { run, slot: slot ? Number(slot) : null, id } : [];
    }),
  };
}
