import type { Hash } from '../records/hash.js';
import { versionsOf } from '../records/score.js';
import type { Versions } from '../records/versions.js';
import type { FilledSlot } from '../store/slots.js';
import { Examples } from './examples.js';
import { versionsKey } from './mixture.js';
import { ScoreTally } from './score-tally.js';
import { SpendingTally } from './spending.js';

/** Running totals for one model on one task. It holds no draw, so memory does not grow with the run. */
export class CellTally {
  readonly valid = new Examples();
  readonly invalid = new Examples();
  readonly errors = new Examples();
  readonly spending = new SpendingTally();
  private readonly scoresByVersions = new Map<string, ScoreTally>();
  redraws = 0;
  duplicates = 0;
  firstError: string | null = null;
  allAnswersAlike = true;
  firstAnswer: Hash | null = null;

  add({ entry, draw, score, superseded }: FilledSlot): void {
    for (const paid of [draw, ...superseded]) this.spending.add(paid);
    for (const other of superseded) this[other.status === 'error' ? 'redraws' : 'duplicates']++;
    if (draw.status === 'error') {
      this.errors.add(entry.draw);
      this.firstError ??= draw.message;
    } else if (draw.status === 'invalid') {
      this.invalid.add(entry.draw);
    } else {
      this.valid.add(entry.draw);
      this.firstAnswer ??= draw.answer;
      this.allAnswersAlike &&= draw.answer === this.firstAnswer;
      if (score) this.scoresBy(versionsOf(score)).add(entry.draw, score);
    }
  }

  /** There is no way to get totals across versions, so a mixture cannot be averaged. */
  scoresBy(versions: Versions): ScoreTally {
    const key = versionsKey(versions);
    const scores = this.scoresByVersions.get(key) ?? new ScoreTally();
    this.scoresByVersions.set(key, scores);
    return scores;
  }
}
