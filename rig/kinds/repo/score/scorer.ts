import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { codeOf, KeepbenchError, messageOf } from '../../../records/errors.js';
import { type Hash, sha256 } from '../../../records/hash.js';
import type { TaskRecord } from '../../../records/plan.js';
import { recordId } from '../../../records/record.js';
import type { ControlResult, Measure } from '../../../records/score.js';
import type { Judgement, Scorer, ScorerOptions, Submission } from '../../kind.js';
import { applyEdits } from '../edits/apply.js';
import { EditFault } from '../edits/edit.js';
import { readEdits } from '../edits/read-edits.js';
import { FILES, openProblem, type Problem, restoreProtected, rubricSchema } from '../problem.js';
import { chooseSandbox, NO_SANDBOX_WARNING } from '../sandbox/choose.js';
import { installedDependencies } from '../sandbox/dependencies.js';
import type { Sandbox } from '../sandbox/job.js';
import { diffTrees } from '../tree/diff.js';
import { packTree } from '../tree/pack.js';
import { changedPaths, type Tree } from '../tree/tree.js';
import { allHold, Examiner, outcomeText } from './examiner.js';
import { type Examination, examined, MEASURE, unusable } from './judgement.js';
import { trendOf } from './trend.js';

const STORE_FAULTS = ['store_failed', 'corrupt', 'missing_blob'];
const NO_EDITS = 'The answer changes no file.';

/** Half of the cores, since test runners start workers of their own and a crowded machine meets time limits. */
const trialsAtOnce = (): number => Math.min(8, Math.ceil(availableParallelism() / 2));

function remembered<T>(memory: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const known = memory.get(key);
  if (known) return known;
  const made = make();
  memory.set(key, made);
  made.catch(() => memory.delete(key));
  return made;
}

function withoutDiff(measure: Measure): Judgement {
  return { artifact: null, rule: 'no_artifact', measures: { [MEASURE]: measure }, files: {} };
}

export class RepoScorer implements Scorer {
  readonly measures = [MEASURE];
  readonly notices: string[];
  private readonly inTurn = pLimit(trialsAtOnce());
  private readonly sandboxes = new Map<string, Promise<Sandbox>>();
  private readonly examiners = new Map<Hash, Promise<Examiner>>();
  private readonly examinations = new Map<string, Promise<Examination>>();

  constructor(private readonly options: ScorerOptions) {
    this.notices = options.unsandboxed ? [NO_SANDBOX_WARNING] : [];
  }

  controls(task: TaskRecord): Promise<ControlResult[]> {
    return this.inTurn(async () => {
      const results: ControlResult[] = [];
      for (const shouldPass of [true, false]) {
        const control = shouldPass
          ? { name: 'real diff', file: task.files[FILES.solution] ?? null, expected: 'every check holds' }
          : { name: 'empty diff', file: null, expected: 'a check fails' };
        results.push({ ...control, measure: MEASURE, ...(await this.runControl(task, shouldPass)) });
      }
      return results;
    });
  }

  private async runControl(task: TaskRecord, shouldPass: boolean): Promise<{ got: string; ok: boolean }> {
    try {
      const problem = await openProblem(task, this.options.store);
      // The real diff is treated as an answer is, so a pattern that protects its files fails here.
      const { tree } = restoreProtected(problem, shouldPass ? problem.solved : problem.before);
      const { rulings } = await this.examine(task, problem, tree);
      return { got: outcomeText(rulings), ok: allHold(rulings) === shouldPass };
    } catch (error) {
      // No sandbox, or no dependencies: the same for every task, and it says what to do.
      if (error instanceof KeepbenchError) throw error;
      return { got: `a broken check: ${messageOf(error)}`, ok: false };
    }
  }

  score(task: TaskRecord, { answer }: Submission): Promise<Judgement> {
    return this.inTurn(async () => {
      const found: Pick<Judgement, 'artifact' | 'rule'> = { artifact: null, rule: 'no_artifact' };
      const { project, show } = rubricSchema.parse(task.rubric);
      try {
        const problem = await openProblem(task, this.options.store).catch((error: unknown) => {
          throw error instanceof EditFault ? new Error(`The task's own diffs do not apply. ${error.message}`) : error;
        });
        const { rule, edits } = readEdits(answer, problem.before, show);
        const patched = applyEdits(problem.before, edits);
        if (changedPaths(problem.before, patched).length === 0) throw new EditFault(NO_EDITS);
        Object.assign(found, {
          rule,
          artifact: await this.options.store.putBlob(await diffTrees(problem.before, patched)),
        });
        const { tree, undone } = restoreProtected(problem, patched);
        const examination = await this.examine(task, problem, tree);
        const measure = examined(project, examination, undone, trendOf(problem.unsolved, tree));
        return { ...found, measures: { [MEASURE]: measure }, files: examination.files };
      } catch (error) {
        if (STORE_FAULTS.includes(codeOf(error) ?? '')) throw error;
        const why = messageOf(error);
        return {
          ...withoutDiff(error instanceof EditFault ? unusable(project, why) : { state: 'check_failed', why }),
          ...found,
        };
      }
    });
  }

  /** The same files are run once in a scorer's life. A check that broke is not remembered. */
  private examine(task: TaskRecord, problem: Problem, tree: Tree): Promise<Examination> {
    const id = recordId(task);
    return remembered(this.examinations, `${id} ${sha256(packTree(tree))}`, async () => {
      const examiner = await remembered(this.examiners, id, () => this.openExaminer(problem));
      const rulings = await examiner.examine(problem, tree);
      const files: Record<string, Hash> = {};
      for (const { check, log } of rulings) files[`${check}.log`] = await this.options.store.putBlob(log);
      return { rulings: rulings.map(({ log: _, ...ruling }) => ruling), files };
    });
  }

  private async openExaminer(problem: Problem): Promise<Examiner> {
    const { image } = problem.project;
    const sandbox = await remembered(this.sandboxes, image ?? '', () =>
      chooseSandbox(image, this.options.unsandboxed ?? false),
    );
    await installedDependencies(problem, sandbox);
    return new Examiner(sandbox);
  }

  async close(): Promise<void> {}
}

const NOT_RUN = "Scores of repo tasks are not recomputed, since that would run the archive's code.";

/** For someone else's archive. */
export const inertScorer: Scorer = {
  measures: [],
  notices: [NOT_RUN],
  controls: async () => [],
  score: async () => withoutDiff({ state: 'not_measured', why: NOT_RUN }),
  close: async () => {},
};
