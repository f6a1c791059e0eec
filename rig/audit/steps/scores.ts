import type { Judgement, Kind } from '../../kinds/kind.js';
import { loadKind } from '../../kinds/kinds.js';
import { familyOf } from '../../records/versions.js';
import { Mixture } from '../../report/mixture.js';
import { attemptedMeasures } from '../../report/verdict.js';
import type { FilledSlot } from '../../store/slots.js';
import { lackedIn } from '../../versions/family.js';
import type { Ledger } from '../ledger.js';
import { auditControls } from './controls.js';
import { auditWithdrawnScore, compareMeasures } from './measures.js';
import { readRubrics } from './rubrics.js';
import { auditIndex } from './scale.js';
import type { ScoreCase } from './score-case.js';
import { lackedBy, Rescorers } from './scorers.js';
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
  const attempted = await surveyScores(subject, kind, ledger);
  const rubrics = await readRubrics(subject, ledger);
  const rescorers = new Rescorers(kind, store, deep ? [...attempted] : []);

  const examine = async ({ entry, draw, score }: FilledSlot): Promise<void> => {
    const task = rubrics.get(score?.rubric ?? '');
    if (!score || !entry.score || !task) return;
    const rescorer = await rescorers.for(score);
    const examined = { subject, kind, task, id: entry.score, score, rescorer, attempted, deep, ledger };
    await auditControls(examined);
    auditIndex(examined);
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

/** The measures that were taken of any draw. Scorers that differ from draw to draw could each be the kindest to it. */
async function surveyScores(subject: Subject, kind: Kind, ledger: Ledger): Promise<Set<string>> {
  const attempted = new Set<string>();
  const mixture = new Mixture();
  await forEachSlot(subject, ledger, async ({ score }) => {
    if (!score) return;
    for (const name of attemptedMeasures(score.measures)) attempted.add(name);
    mixture.add(score);
  });
  if (mixture.described) {
    const isKnown = mixture.all.every((versions) => lackedIn(kind.families, versions).length === 0);
    ledger[isKnown ? 'fail' : 'doubt'](subject.run, `Its scores mix ${mixture.described}, which may not be averaged.`);
  }
  return attempted;
}

function compareArtifacts({ kind, id, score }: ScoreCase, judgement: Judgement, answers: Ledger): void {
  const [published, found] = [score, judgement].map(({ artifact, rule }) => `${artifact ?? 'none'} (${rule})`);
  if (published === found) return;
  const isKnown = lackedBy(kind, score).every((version) => kind.measures.includes(familyOf(version)));
  answers[isKnown ? 'fail' : 'doubt'](id, `Its artifact is ${published}, but the answer gives ${found}.`);
}
