import type { Kind, Scorer } from '../../kinds/kind.js';
import { blobCache } from '../../publication/archive/blob-cache.js';
import type { Hash } from '../../records/hash.js';
import type { TaskRecord } from '../../records/plan.js';
import { type ControlResult, type ScoreRecord, versionsOf } from '../../records/score.js';
import { Store } from '../../store/store.js';
import { lackedIn, namedOf } from '../../versions/family.js';

export interface Rescorer {
  scorer: Scorer;
  /** The measures that need no browser. They must come out exactly as published. */
  exact: string[];
  controls(id: Hash, task: TaskRecord): Promise<ControlResult[]>;
}

/** The versions that a score names and this release does not have. */
export function lackedBy(kind: Kind, score: ScoreRecord): string[] {
  return lackedIn(kind.families, versionsOf(score));
}

/** Opens a kind's scorers on someone else's archive, one for each set of versions. What they write stays in memory. */
export class Rescorers {
  private readonly opened = new Map<string, Promise<Rescorer>>();
  private readonly store: Store;

  /** A browser is started only if one of the measures `wanted` needs it. */
  constructor(
    private readonly kind: Kind,
    { backend }: Store,
    private readonly wanted: string[],
  ) {
    this.store = new Store(blobCache(backend));
  }

  for(score: ScoreRecord): Promise<Rescorer> {
    const lacked = lackedBy(this.kind, score);
    const named = Object.entries(namedOf(this.kind.families, versionsOf(score)));
    // In place of a version that is lacked, the newest gives a second opinion.
    const versions = Object.fromEntries(named.filter(([, version]) => !lacked.includes(version)));
    const key = JSON.stringify(versions);
    const rescorer = this.opened.get(key) ?? this.open(versions);
    this.opened.set(key, rescorer);
    return rescorer;
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.opened.values())) {
      if (opened.status === 'fulfilled') await opened.value.scorer.close();
    }
  }

  private async open(versions: Record<string, string>): Promise<Rescorer> {
    // Only a live score's points are compared, and the knock-out earns none.
    const options = { store: this.store, untrusted: true, knockout: false, versions };
    const plain = await this.kind.openScorer({ ...options, browser: false });
    const needsBrowser = this.wanted.some((name) => !plain.measures.includes(name));
    if (needsBrowser) await plain.close();
    const scorer = needsBrowser ? await this.kind.openScorer({ ...options, browser: true }) : plain;
    const results = new Map<Hash, Promise<ControlResult[]>>();
    const controls: Rescorer['controls'] = (id, task) => {
      const result = results.get(id) ?? scorer.controls(task);
      results.set(id, result);
      return result;
    };
    return { scorer, exact: plain.measures, controls };
  }
}
