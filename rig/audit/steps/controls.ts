import type { ControlResult } from '../../records/score.js';
import type { ScoreCase } from './score-case.js';
import { lackedBy } from './scorers.js';

const identity = ({ name, measure, file }: ControlResult): string => JSON.stringify([name, measure, file]);

/** The controls that vouched for a score are its task's, they passed, and they pass again here. */
export async function auditControls({ subject, kind, task, id, score, rescorer, ledger }: ScoreCase): Promise<void> {
  const published = await subject.store.getRecord(score.controls, 'controls');
  if (published.rubric !== score.rubric) ledger.fail(id, `Its controls, ${score.controls}, are those of another task.`);
  for (const { name, measure } of published.results.filter(({ ok }) => !ok)) {
    ledger.fail(score.controls, `The control "${name}" failed on ${measure}, and draws were scored all the same.`);
  }
  for (const [measure, { state }] of Object.entries(score.measures)) {
    if (state !== 'scored' || published.results.some((result) => result.measure === measure)) continue;
    ledger.fail(id, `No control vouches for its ${measure} score.`);
  }
  // A later version may have controls of its own. The score is in doubt for that already.
  if (lackedBy(kind, score).length > 0) return;

  const recomputed = await rescorer.controls(score.rubric, task);
  for (const { name, measure, expected, got } of recomputed.filter(({ ok }) => !ok)) {
    const message = `The ${measure} control "${name}" of the task "${task.id}" should give ${expected}, and gives ${got}.`;
    if (rescorer.exact.includes(measure)) ledger.fail(score.rubric, message);
    else if (published.results.some((result) => result.measure === measure)) ledger.doubt(score.rubric, message);
  }

  const known = new Set(recomputed.map(identity));
  for (const result of published.results) {
    if (!rescorer.exact.includes(result.measure) || known.has(identity(result))) continue;
    ledger.fail(score.controls, `It lists a control, "${result.name}", that the task "${task.id}" does not have.`);
  }
}
