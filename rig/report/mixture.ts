import { type ScoreRecord, versionsOf } from '../records/score.js';
import { differingVersions, laterVersions, type Versions } from '../records/versions.js';

/** Equal for scores that may be averaged together. */
export function versionsKey(versions: Versions): string {
  return laterVersions(versions).join(' ');
}

/** The versions among a run's scores. There are several only while a rescore is unfinished. */
export class Mixture {
  private readonly seen = new Map<string, Versions>();
  private newest: Pick<ScoreRecord, 'scoredAt'> & { versions: Versions } = { scoredAt: '', versions: {} };

  add(score: ScoreRecord): void {
    const versions = versionsOf(score);
    const key = versionsKey(versions);
    this.seen.set(key, { ...this.seen.get(key), ...versions });
    if (score.scoredAt > this.newest.scoredAt) this.newest = { scoredAt: score.scoredAt, versions };
  }

  /** Those of the newest score, which are the ones that count. */
  get standing(): Versions {
    return this.seen.get(versionsKey(this.newest.versions)) ?? {};
  }

  get all(): Versions[] {
    return [...this.seen.values()];
  }

  /** Such as "code/1 and code/2". Empty when every score was made alike. */
  get described(): string {
    return differingVersions(this.all).join('; ');
  }
}
