import type { Problem } from '../problem.js';
import { BrokenCheck, endingText, type JobResult, type Sandbox, succeeded } from '../sandbox/job.js';
import { tellingLines } from '../sandbox/log.js';
import { changedPaths, type Tree } from '../tree/tree.js';
import { mutationScore, testsPassed } from './read-logs.js';
import { isProse } from './trend.js';
import { runMutation, runTrial, type Step, type StepResult } from './trial.js';

const LINES_QUOTED = 5;
/** Not found, not executable, or killed: the machine may be at fault as well as the patch. */
const DOUBTFUL_STATUSES = [126, 127, 137];

export interface Ruling {
  check: Step | 'mutation';
  ok: boolean;
  /** The first line says what happened. */
  evidence: string[];
  log: Buffer;
}

export const allHold = (rulings: Pick<Ruling, 'ok'>[]): boolean => rulings.every(({ ok }) => ok);

export function outcomeText(rulings: Omit<Ruling, 'log'>[]): string {
  const failed = rulings.find(({ ok }) => !ok);
  return failed ? `${failed.check}: ${failed.evidence.slice(0, 2).join(' ')}` : 'every check holds';
}

function failureOf(result: JobResult): string[] {
  return [`The command ${endingText(result.ending)}.`, ...tellingLines(result.log, LINES_QUOTED)];
}

/** Judges trees of one task against its real diff, which it runs once. */
export class Examiner {
  private realTrial: Promise<StepResult[]> | undefined;
  private readonly realMutations = new Map<string, Promise<JobResult>>();

  constructor(private readonly sandbox: Sandbox) {}

  /** The checks up to the first that fails. Throws `BrokenCheck` when a failure may not be the tree's. */
  async examine(problem: Problem, tree: Tree): Promise<Ruling[]> {
    this.realTrial ??= runTrial(problem, problem.solved, this.sandbox);
    const real = await this.realTrial.catch((error: unknown) => {
      this.realTrial = undefined;
      throw error;
    });
    const isReal = changedPaths(tree, problem.solved).length === 0;
    const trial = isReal ? real : await runTrial(problem, tree, this.sandbox);
    if (!isReal && real.every(succeeded)) await this.clearMachine(problem, trial);
    const rulings = trial.map((result, index) => findingOf(problem, result, real[index]));
    if (!problem.project.mutation || !allHold(rulings)) return rulings;
    return [...rulings, await this.mutationFinding(problem, tree, isReal)];
  }

  /** A patch is blamed for a limit or a lost tool only if the real diff still passes now, on the same machine. */
  private async clearMachine(problem: Problem, trial: StepResult[]): Promise<void> {
    const isDoubtful = ({ ending }: StepResult): boolean =>
      ending.how !== 'exited' || DOUBTFUL_STATUSES.includes(ending.status);
    if (!trial.some(isDoubtful)) return;
    const failed = (await runTrial(problem, problem.solved, this.sandbox)).find((result) => !succeeded(result));
    if (failed) throw new BrokenCheck(`The real diff now fails too, at ${failed.step}. ${failureOf(failed).join(' ')}`);
  }

  /** Both sides mutate the same files, so that a patch does not pay for touching a file with weak tests. */
  private async mutationFinding(problem: Problem, tree: Tree, isReal: boolean): Promise<Ruling> {
    const { unsolved, solved, project } = problem;
    const touched = new Set([...changedPaths(unsolved, solved), ...changedPaths(unsolved, tree)]);
    const files = [...touched].filter((path) => !isProse(path)).sort();
    const key = files.filter((path) => solved.has(path)).join('\n');
    const pending = this.realMutations.get(key) ?? runMutation(problem, solved, files, this.sandbox);
    this.realMutations.set(key, pending);
    const real = await pending.then(scored).catch((error: unknown) => {
      this.realMutations.delete(key);
      throw error;
    });
    const { score, log } = isReal ? real : scored(await runMutation(problem, tree, files, this.sandbox));
    if (score === 'none' || real.score === 'none') {
      return { check: 'mutation', ok: true, evidence: ['One side has nothing to mutate.'], log };
    }
    const tolerance = project.mutation?.tolerance ?? 0;
    const evidence = [`The score is ${score}; the real diff's is ${real.score}, and ${tolerance} less is allowed.`];
    return { check: 'mutation', ok: score >= real.score - tolerance, evidence, log };
  }
}

/** The tests have passed by now, so a mutation run that gives no score is the tool's failure. */
function scored(result: JobResult): { score: number | 'none'; log: Buffer } {
  const score = mutationScore(result.log);
  if (succeeded(result) && score !== undefined) return { score, log: result.log };
  throw new BrokenCheck(`The mutation command gave no "mutation score: N". ${failureOf(result).join(' ')}`);
}

function findingOf({ project }: Problem, result: StepResult, real: StepResult | undefined): Ruling {
  const ruling = (ok: boolean, ...evidence: string[]): Ruling => ({
    check: result.step,
    ok,
    evidence,
    log: result.log,
  });
  if (!succeeded(result)) return ruling(false, ...failureOf(result));
  const rewritten = result.rewritten.filter((path) => real && !real.rewritten.includes(path));
  if (rewritten.length > 0) return ruling(false, `The code wrote to ${rewritten[0]}, which is protected.`);
  const expected = result.step === 'tests' && project.countTests && real ? testsPassed(real.log) : null;
  if (expected === null) return ruling(true, 'The command succeeded.');
  // Code that calls exit(0) as it loads makes most runners succeed.
  const passed = testsPassed(result.log) ?? 0;
  return ruling(passed >= expected, `Tests passed: ${passed}; with the real diff, ${expected}.`);
}
