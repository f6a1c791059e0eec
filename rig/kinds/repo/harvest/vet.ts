import type { Problem } from '../problem.js';
import { type Sandbox, succeeded } from '../sandbox/job.js';
import { allHold, Examiner, outcomeText } from '../score/examiner.js';
import { testsPassed } from '../score/read-logs.js';
import { runTrial } from '../score/trial.js';
import type { Skip } from './candidate.js';

/** Why a commit makes no task, unless its checks fail before it and pass after it in every one of `runs` rounds. */
export async function vet(problem: Problem, sandbox: Sandbox, runs: number): Promise<Skip | undefined> {
  const { project, unsolved, solved } = problem;
  const counts = new Set<number | null>();
  for (let round = 1; round <= runs; round++) {
    if ((await runTrial(problem, unsolved, sandbox)).every(succeeded)) {
      return { reason: round === 1 ? 'passes_before' : 'flaky' };
    }
    // Mutation is slow, so it waits for the last round.
    const asked = { ...problem, project: round === runs ? project : { ...project, mutation: undefined } };
    const findings = await new Examiner(sandbox).examine(asked, solved);
    if (!allHold(findings)) return { reason: round === 1 ? 'fails_after' : 'flaky', detail: outcomeText(findings) };
    for (const { check, log } of findings) if (check === 'tests') counts.add(testsPassed(log));
  }
  return counts.size > 1 ? { reason: 'flaky', detail: 'the number of tests varies' } : undefined;
}
