import { isDeepStrictEqual } from 'node:util';
import type { Judgement, Kind } from '../../kinds/kind.js';
import { traitsOf } from '../../kinds/kinds.js';
import type { JsonObject } from '../../records/canonical.js';
import type { Hash } from '../../records/hash.js';
import { type Measure, type ScoreRecord, versionsOf } from '../../records/score.js';
import { familyOf } from '../../records/versions.js';
import { versionsKey } from '../../report/mixture.js';
import { measureDifference } from './difference.js';
import type { ScoreCase } from './score-case.js';
import { lackedBy } from './scorers.js';

/** Compares each of a score's measures with the one recomputed, or says why it could not be. */
export function compareMeasures(examined: ScoreCase, judgement: Judgement): void {
  const { kind, task, id, score, rescorer, attempted, ledger } = examined;
  auditAdvisory(examined);
  for (const name of new Set([...kind.measures, ...Object.keys(score.measures)])) {
    const [published, recomputed] = [score.measures[name], judgement.measures[name]];
    const isExact = rescorer.exact.includes(name);
    const wasTaken = rescorer.scorer.measures.includes(name);
    // Counted work leaves nothing to the machine's speed, so the same browser must give the same, to the last digit.
    const isCounted = traitsOf(task).scaleOf(task) !== null;
    const isRepeatable =
      isCounted &&
      isDeepStrictEqual(score.environment, rescorer.scorer.environment) &&
      ![published, recomputed].some(metMachineLimit);
    const difference = measureDifference(published, recomputed, isExact || isCounted);
    const about = `The ${name} score of draw ${score.draw}`;

    const lacked = lackedFor(kind, score, name);
    if (lacked) {
      const byNewest = wasTaken ? ` By the newest, it ${difference ?? 'is the same'}.` : '';
      ledger.doubt(
        id,
        `${about} names the scorer ${lacked}, which this keepbench lacks. Upgrade keepbench.${byNewest}`,
      );
    } else if (isExact || (wasTaken && attempted.has(name))) {
      // A browser can honestly come out otherwise on another machine, and any check can break there.
      const isProof =
        (isExact || (isRepeatable && published?.state === 'scored')) && recomputed?.state !== 'check_failed';
      if (published?.state === 'scored' && !isExact && !isCounted) {
        ledger.note(`Of ${name} scores the points were compared. Their pictures and other evidence were not.`);
      }
      if (difference) ledger[isProof ? 'fail' : 'doubt'](id, `${about} ${difference}.`);
      else if (
        published?.state === 'scored' &&
        recomputed?.state === 'scored' &&
        published.scorer !== recomputed.scorer
      ) {
        ledger.fail(id, `${about} names ${published.scorer}, which does not take that score.`);
      }
    } else if (attempted.has(name)) {
      noteUntaken(examined, name);
    }
  }
}

/** A measure that is wrongly advisory would turn a failure into a pass, with every point of it true. */
function auditAdvisory({ kind, task, id, score, ledger }: ScoreCase): void {
  if (lackedBy(kind, score).length > 0) return;
  const expected = kind.advisoryIn?.(task, score.measures, versionsOf(score)) ?? [];
  for (const [name, { advisory = false }] of Object.entries(score.measures)) {
    if (advisory === expected.includes(name)) continue;
    ledger.fail(id, `Its ${name} score is given ${advisory ? 'no' : 'a'} say in passing, against its task's rule.`);
  }
}

/** A trial that hung or ran out of memory has no count of its work, and may not have done so on another machine. */
function metMachineLimit(measure: Measure | undefined): boolean {
  const trials = measure?.state === 'scored' ? measure.details?.trials : null;
  return Array.isArray(trials) && trials.some((trial) => (trial as JsonObject | null)?.work === null);
}

/** A version behind one measure that this release lacks. Another measure's scorer does not excuse it. */
function lackedFor(kind: Kind, score: ScoreRecord, name: string): string | undefined {
  const measure = score.measures[name];
  const isOwn = (version: string): boolean => measure?.state === 'scored' && measure.scorer === version;
  const isShared = (version: string): boolean =>
    familyOf(version) === name || !kind.measures.includes(familyOf(version));
  return lackedBy(kind, score).find((version) => isOwn(version) || isShared(version));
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
  auditAdvisory(examined);
  ledger.takeOnTrust('Scores of withdrawn draws, which still count');
  const earlier = await Promise.all(earlierScores.map((hash) => subject.store.getRecord(hash, 'score')));
  for (const name of rescorer.exact) {
    const measure = score.measures[name];
    const lacked = lackedFor(kind, score, name);
    const about = `The ${name} score of the withdrawn draw ${score.draw}`;
    if (measure?.state !== 'scored') {
      ledger.doubt(id, `${about} is ${measure?.state ?? 'absent'}, which cannot be confirmed.`);
    } else if (lacked) {
      ledger.doubt(id, `${about} names the scorer ${lacked}, which this keepbench lacks. Upgrade keepbench.`);
    }
    const alike = earlier.filter(
      (before) =>
        before.rubric === score.rubric &&
        before.measures[name]?.state === 'scored' &&
        versionsKey(versionsOf(before)) === versionsKey(versionsOf(score)),
    );
    if (
      measure?.state === 'scored' &&
      alike.some((before) => measureDifference(measure, before.measures[name], false))
    ) {
      ledger.fail(id, `${about} was changed under one scorer and one rubric.`);
    }
  }
}
