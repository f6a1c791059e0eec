import type { Judgement } from '../../kinds/kind.js';
import { loadKind } from '../../kinds/kinds.js';
import { attemptedMeasures } from '../../report/verdict.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Ledger } from '../ledger.js';
import { auditControls } from './controls.js';
import { auditWithdrawnScore, compareMeasures } from './measures.js';
import { readRubrics } from './rubrics.js';
import type { ScoreCase } from './score-case.js';
import { isRunnable, Rescorers, versionsOf } from './scorers.js';
import { forEachSlot, type Subject } from './subject.js';

export interface ScoreLedgers {
  /** Step 4, which the artifacts belong to: they are found by the same pass that scores them. */
  answers: Ledger;
  scores: Ledger;
}

/** Step 5: the controls and the scores, recomputed with the scorer versions that they name. */
export async function auditScores(subject: Subject, ledgers: ScoreLedgers, deep: boolean): Promise<void> {
  const { store, plan, publication } = subject;
  const ledger = ledgers.scores;
  const kind = await loadKind(plan.kind);
  const attempted = await readAttempted(subject, ledger);
  const rubrics = await readRubrics(subject, ledger);
  const rescorers = new Rescorers(kind, store, deep ? [...attempted] : []);

  const examine = async ({ entry, draw, score }: FilledSlot): Promise<void> => {
    const task = rubrics.get(score?.rubric ?? '');
    if (!score || !entry.score || !task) return;
    const rescorer = await rescorers.for(score);
    const examined = { subject, kind, task, id: entry.score, score, rescorer, attempted, deep, ledger };
    await auditControls(examined);
    if (publication.withdrawn.has(draw.answer)) return auditWithdrawnScore(examined, entry.earlierScores);

    const answer = await store.getBlob(draw.answer);
    const imported = draw.source !== undefined;
    const judgement = await rescorer.scorer.score(task, { answer, imported, seed: entry.draw, files: score.files });
    if (rescorer.exact.length > 0) {
      ledger.examined++;
      compareArtifacts(examined, judgement, ledgers.answers);
    }
    compareMeasures(examined, judgement);
  };
  await forEachSlot(subject, ledger, examine).finally(() => rescorers.close());
}

async function readAttempted(subject: Subject, ledger: Ledger): Promise<Set<string>> {
  const attempted = new Set<string>();
  await forEachSlot(subject, ledger, async ({ score }) => {
    for (const name of attemptedMeasures(score?.measures ?? {})) attempted.add(name);
  });
  return attempted;
}

function compareArtifacts({ kind, id, score }: ScoreCase, judgement: Judgement, answers: Ledger): void {
  const [published, found] = [score, judgement].map(({ artifact, rule }) => `${artifact ?? 'none'} (${rule})`);
  if (published === found) return;
  const isKnown = Object.entries(versionsOf(score)).every(([name, version]) => isRunnable(kind, name, version));
  answers[isKnown ? 'fail' : 'doubt'](id, `Its artifact is ${published}, but the answer gives ${found}.`);
}
