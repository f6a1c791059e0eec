import type { Judgement } from '../../kinds/kind.js';
import { loadKind } from '../../kinds/kinds.js';
import { attemptedMeasures } from '../../report/verdict.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Checklist } from '../checklist.js';
import { checkControls } from './controls.js';
import { measureDifference } from './difference.js';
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
export async function checkScores(
  subject: Subject,
  { answers, scores: check }: ScoreChecks,
  deep: boolean,
): Promise<void> {
  const { store, plan, publication } = subject;
  const kind = await loadKind(plan.kind);
  const attempted = new Set<string>();
  await forEachSlot(subject, check, async ({ score }) => {
    for (const name of attemptedMeasures(score?.measures ?? {})) attempted.add(name);
  });

  const rubrics = await readRubrics(subject, check);
  const rescorers = new Rescorers(kind, store, deep && attempted.size > 0);
  const examine = async (slot: FilledSlot): Promise<void> => {
    const { entry, draw, score } = slot;
    const task = rubrics.get(score?.rubric ?? '');
    if (!score || !entry.score || !task) return;
    const examined = { subject, kind, task, id: entry.score, score, rescorer: await rescorers.for(score), check };
    await checkControls(examined);
    if (publication.withdrawn.has(draw.answer)) return checkWithdrawn(examined, slot);

    const submission = {
      answer: await store.getBlob(draw.answer),
      imported: draw.source !== undefined,
      seed: entry.draw,
      files: score.files,
    };
    const judgement = await examined.rescorer.scorer.score(task, submission);
    check.examined++;
    if (
      examined.rescorer.exact.length > 0 &&
      (judgement.artifact !== score.artifact || judgement.rule !== score.rule)
    ) {
      const found = `${judgement.artifact ?? 'none'} (${judgement.rule})`;
      const message = `Its artifact is ${score.artifact ?? 'none'} (${score.rule}), but the answer gives ${found}.`;
      const isKnown = Object.entries(versionsOf(score)).every(([name, version]) => isRunnable(kind, name, version));
      answers[isKnown ? 'fail' : 'doubt'](entry.score, message);
    }
    compareMeasures(examined, judgement, { deep, attempted });
  };
  await forEachSlot(subject, check, examine).finally(() => rescorers.close());
}

function compareMeasures(
  examined: ScoreCase,
  judgement: Judgement,
  run: { deep: boolean; attempted: Set<string> },
): void {
  const { subject, kind, id, score, rescorer, check } = examined;
  for (const name of new Set([...Object.keys(kind.scorers), ...Object.keys(score.measures)])) {
    const published = score.measures[name];
    const isExact = rescorer.exact.includes(name);
    const difference = measureDifference(published, judgement.measures[name], isExact);
    const about = `The ${name} score of draw ${score.draw}`;
    if (published?.state === 'scored' && !isRunnable(kind, name, published.scorer)) {
      const newest = rescorer.scorer.measures.includes(name)
        ? ` By the newest, it ${difference ?? 'is the same'}.`
        : '';
      check.doubt(id, `${about} names the scorer ${published.scorer}, which this keepbench lacks.${newest}`);
    } else if (isExact) {
      // A check can break on one machine and not on another.
      const broke = judgement.measures[name]?.state === 'check_failed';
      if (difference) check[broke ? 'doubt' : 'fail'](id, `${about} ${difference}.`);
    } else if (!run.attempted.has(name)) {
      check.tally(`Draws of runs that have no ${name} score`);
    } else if (rescorer.scorer.measures.includes(name)) {
      if (difference) check.doubt(id, `${about} ${difference}.`);
    } else if (run.deep && rescorer.exact.length > 0) {
      check.doubt(subject.run, `Its ${name} scores could not be recomputed here. ${rescorer.scorer.notices.join(' ')}`);
    } else {
      const why =
        rescorer.exact.length > 0
          ? 'which only --deep recomputes'
          : "which run the archive's code, and no audit recomputes";
      check.tally(
        `Scores for ${name}${published?.state === 'scored' ? '' : ` that are ${published?.state ?? 'absent'}`}, ${why}`,
      );
    }
  }
}

/** Withdrawn content cannot be scored again. But one scorer gives one answer one score, whenever it is run. */
async function checkWithdrawn(
  { subject, kind, id, score, rescorer, check }: ScoreCase,
  { entry }: FilledSlot,
): Promise<void> {
  check.tally('Scores of withdrawn draws, which still count and could not be recomputed');
  const earlier = await Promise.all(entry.earlierScores.map((hash) => subject.store.getRecord(hash, 'score')));
  for (const name of rescorer.exact) {
    const version = versionsOf(score)[name];
    if (version === undefined) check.doubt(id, `Draw ${score.draw} is withdrawn and has no ${name} score.`);
    else if (!isRunnable(kind, name, version))
      check.doubt(id, `It names the scorer ${version}, which this keepbench lacks.`);
    const sameScorer = earlier.filter((before) => versionsOf(before)[name] === version);
    if (sameScorer.some((before) => measureDifference(score.measures[name], before.measures[name], false))) {
      check.fail(
        id,
        `Draw ${score.draw} is withdrawn, and its ${name} score was changed under one scorer, ${version}.`,
      );
    }
  }
}
