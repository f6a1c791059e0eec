import type { Archive } from '../archive/archive.js';
import { Checklist } from '../checklist.js';
import type { PublishedRun } from '../publication.js';
import type { Published } from '../published.js';
import { checkAccounting } from './accounting.js';
import { checkAnswers } from './answers.js';
import { checkBlobs } from './blobs.js';
import { checkFindings } from './findings.js';
import { checkPages } from './pages.js';
import { checkScores } from './scores.js';
import { readSubject, type Subject } from './subject.js';

export interface Sources {
  archive: Archive;
  artifactOrigin: Archive | null;
}

export type Checks = Record<'log' | 'blobs' | 'draws' | 'answers' | 'scores' | 'pages', Checklist>;

export function newChecks(): Checks {
  return {
    log: new Checklist('log', 'The log is signed, whole, and extends the last one seen'),
    blobs: new Checklist('blobs', 'Every blob matches its hash'),
    draws: new Checklist('draws', 'Every planned draw is accounted for'),
    answers: new Checklist('answers', 'Answers, stop reasons and artifacts follow from the response bytes'),
    scores: new Checklist('scores', 'Controls and scores come out the same'),
    pages: new Checklist('pages', 'The pages follow from the scores'),
  };
}

/** Checks 2 to 6, which need a log that could be read. */
export function stepsOf(
  { archive, artifactOrigin }: Sources,
  published: Published,
  runs: PublishedRun[],
  checks: Checks,
  deep: boolean,
): Map<Checklist, () => Promise<void>> {
  const eachRun = async (
    check: Checklist,
    examine: (subject: Subject, check: Checklist) => Promise<void>,
  ): Promise<void> => {
    for (const run of runs) {
      await check.attempt(run.run, async () =>
        examine(await readSubject(published.store, published.publication, run), check),
      );
    }
  };
  const rescore = async (subject: Subject): Promise<void> => {
    await checkScores(subject, checks, deep);
    await checkFindings(subject, checks.scores);
  };
  return new Map([
    [checks.blobs, () => checkBlobs(published, runs, checks.blobs)],
    [checks.draws, () => eachRun(checks.draws, checkAccounting)],
    [checks.answers, () => eachRun(checks.answers, checkAnswers)],
    [checks.scores, () => eachRun(checks.scores, rescore)],
    [checks.pages, () => checkPages(archive, artifactOrigin, published, checks.pages)],
  ]);
}
