import type { OnUnreadable } from '../../rig/boards/indexed/stored-runs.js';
import type { Hash } from '../../rig/records/hash.js';

const RETRY_MS = 5000;

type Shelved<Value> = { stamp: string } & ({ value: Value } | { failedAt: number });

/** Holds what was read of each run, and reads a run again only when its stamp changes. */
export class RunShelf<Value> {
  private readonly shelved = new Map<Hash, Shelved<Value>>();

  /** One damaged run must not take the whole site down, so a failure goes to `onUnreadable`, which may throw it. */
  constructor(private readonly onUnreadable: OnUnreadable) {}

  /** Whether anything changed. */
  async update(run: Hash, stamp: string, read: (before?: Value) => Promise<Value>): Promise<boolean> {
    const before = this.shelved.get(run);
    const failedBefore = before !== undefined && 'failedAt' in before;
    if (before?.stamp === stamp && !(failedBefore && Date.now() - before.failedAt > RETRY_MS)) return false;
    try {
      this.shelved.set(run, { stamp, value: await read(this.get(run)) });
      return true;
    } catch (error) {
      if (!failedBefore) this.onUnreadable(run, error);
      this.shelved.set(run, { stamp, failedAt: Date.now() });
      return !failedBefore;
    }
  }

  get(run: Hash): Value | undefined {
    const shelved = this.shelved.get(run);
    return shelved && 'value' in shelved ? shelved.value : undefined;
  }

  sort(runs: Hash[]): { read: Value[]; unreadable: Hash[] } {
    return { read: runs.flatMap((run) => this.get(run) ?? []), unreadable: runs.filter((run) => !this.get(run)) };
  }
}
