import { traitsOf } from '../../kinds/kinds.js';
import { indexOn } from '../../kinds/simulation/frontier/scale.js';
import { indexedIn } from '../../records/score.js';
import type { ScoreCase } from './score-case.js';
import { lackedBy } from './scorers.js';

const ROUNDING = 1e-9;

/** Part of step 5 that needs no browser: a score's index is where its value stands on its task's scale. */
export function auditIndex({ kind, task, id, score, ledger }: ScoreCase): void {
  if (lackedBy(kind, score).length > 0) return;
  const scale = traitsOf(task).scaleOf(task);
  const reached = indexedIn(score.measures);
  const isScored = Object.values(score.measures).some(({ state }) => state === 'scored');
  const expected = scale && isScored ? indexOn(scale, reached?.value ?? null) : undefined;
  if (expected === reached?.index || Math.abs(Number(expected) - Number(reached?.index)) < ROUNDING) return;
  ledger.fail(
    id,
    `Its index is ${reached?.index ?? 'absent'}, but its value and its task's scale give ${expected ?? 'none'}.`,
  );
}
