import type { Judgement } from '../../kinds/kind.js';
import type { Hash } from '../../records/hash.js';
import { measureDifference } from './difference.js';
import type { ScoreCase } from './score-case.js';
import { isRunnable, versionsOf } from './scorers.js';

/** Compares each of a score's measures with the one recomputed, or says why it could not be. */
export function compareMeasures(examined: ScoreCase, judgement: Judgement): void {
  const { kind, id, score, rescorer, attempted, ledger } = examined;
  for (const name of new Set([...Object.keys(kind.scorers), ...Object.keys(score.measures)])) {
    const [published, recomputed] = [score.measures[name], judgement.measures[name]];
    const isExact = rescorer.exact.includes(name);
    const wasTaken = rescorer.scorer.measures.includes(name);
    const difference = measureDifference(published, recomputed, isExact);
    const about = `The ${name} score of draw ${score.draw}`;

    if (published?.state === 'scored' && !isRunnable(kind, name, published.scorer)) {
      const byNewest = wasTaken ? ` By the newest, it ${difference ?? 'is the same'}.` : '';
      ledger.doubt(id, `${about} names the scorer ${published.scorer}, which this keepbench lacks.${byNewest}`);
    } else if (isExact || (wasTaken && attempted.has(name))) {
      // A browser can honestly come out otherwise on another machine, and any check can break there.
      const isProof = isExact && recomputed?.state !== 'check_failed';
      if (difference) ledger[isProof ? 'fail' : 'doubt'](id, `${about} ${difference}.`);
    } else if (attempted.has(name)) {
      noteUntaken(examined, name);
    }
  }
}

function noteUntaken({ subject, score, rescorer, deep, ledger }: ScoreCase, name: string): void {
  const state = score.measures[name]?.state ?? 'absent';
  if (rescorer.exact.length === 0) {
    ledger.takeOnTrust(`Scores for ${name}, which no audit recomputes, since that would run the archive's code`);
  } else if (deep) {
    ledger.doubt(subject.run, `Its ${name} scores could not be recomputed here. ${rescorer.scorer.notices.join(' ')}`);
  } else if (state === 'scored') {
    ledger.takeOnTrust(`Scores for ${name}, which only --deep recomputes`);
  } else {
    ledger.tally(`Draws whose ${name} score is ${state}, which only --deep examines`);
  }
}

/** Withdrawn content cannot be scored again. But one scorer and one rubric give an answer one score, whenever run. */
export async function auditWithdrawnScore(examined: ScoreCase, earlierScores: Hash[]): Promise<void> {
  const { subject, kind, id, score, rescorer, ledger } = examined;
  ledger.takeOnTrust('Scores of withdrawn draws, which still count');
  const earlier = await Promise.all(earlierScores.map((hash) => subject.store.getRecord(hash, 'score')));
  for (const name of rescorer.exact) {
    const [measure, version] = [score.measures[name], versionsOf(score)[name]];
    const about = `The ${name} score of the withdrawn draw ${score.draw}`;
    if (version === undefined) {
      ledger.doubt(id, `${about} is ${measure?.state ?? 'absent'}, which cannot be confirmed.`);
    } else if (!isRunnable(kind, name, version)) {
      ledger.doubt(id, `${about} names the scorer ${version}, which this keepbench lacks.`);
    }
    const alike = earlier.filter((before) => before.rubric === score.rubric && versionsOf(before)[name] === version);
    if (alike.some((before) => measureDifference(measure, before.measures[name], false))) {
      ledger.fail(id, `${about} was changed under one scorer and one rubric.`);
    }
  }
}
