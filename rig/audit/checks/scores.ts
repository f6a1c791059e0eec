import type { Judgement } from '../../kinds/kind.js';
import { loadKind } from '../../kinds/kinds.js';
import { attemptedMeasures } from '../../report/verdict.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Checklist } from '../checklist.js';
import { checkControls } from './controls.js';
import { checkWithdrawnScore, compareMeasures } from './measures.js';
import { readRubrics } from './rubrics.js';
import type { ScoreCase } from './score-case.js';
import { isRunnable, Rescorers, versionsOf } from './scorers.js';
import { forEachSlot, type Subject } from './subject.js';

export interface ScoreChecks {
  /** Check 4, which the artifacts belong to: they are found by the same pass that scores them. */
  answers: Checklist;
  scores: Checklist;
}

/** Check 5: the controls and the scores, recomputed with the scorer versions that they name. */
export async function checkScores(subject: Subject, checks: ScoreChecks, deep: boolean): Promise<void> {
  const { store, plan, publication } = subject;
  const check = checks.scores;
  const kind = await loadKind(plan.kind);
  const attempted = await readAttempted(subject, check);
  const rubrics = await readRubrics(subject, check);
  const rescorers = new Rescorers(kind, store, deep ? [...attempted] : []);

  const examine = async ({ entry, draw, score }: FilledSlot): Promise<void> => {
    const task = rubrics.get(score?.rubric ?? '');
    if (!score || !entry.score || !task) return;
    const rescorer = await rescorers.for(score);
    const examined = { subject, kind, task, id: entry.score, score, rescorer, attempted, deep, check };
    await checkControls(examined);
    if (publication.withdrawn.has(draw.answer)) return checkWithdrawnScore(examined, entry.earlierScores);

    const answer = await store.getBlob(draw.answer);
    const imported = draw.source !== undefined;
    const judgement = await rescorer.scorer.score(task, { answer, imported, seed: entry.draw, files: score.files });
    if (rescorer.exact.length > 0) {
      check.examined++;
      compareArtifacts(examined, judgement, checks.answers);
    }
    compareMeasures(examined, judgement);
  };
  await forEachSlot(subject, check, examine).finally(() => rescorers.close());
}

async function readAttempted(subject: Subject, check: Checklist): Promise<Set<string>> {
  const attempted = new Set<string>();
  await forEachSlot(subject, check, async ({ score }) => {
    for (const name of attemptedMeasures(score?.measures ?? {})) attempted.add(name);
  });
  return attempted;
}

function compareArtifacts({ kind, id, score }: ScoreCase, judgement: Judgement, answers: Checklist): void {
  const [published, found] = [score, judgement].map(({ artifact, rule }) => `${artifact ?? 'none'} (${rule})`);
  if (published === found) return;
  const isKnown = Object.entries(versionsOf(score)).every(([name, version]) => isRunnable(kind, name, version));
  answers[isKnown ? 'fail' : 'doubt'](id, `Its artifact is ${published}, but the answer gives ${found}.`);
}
