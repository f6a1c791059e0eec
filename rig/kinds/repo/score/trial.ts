import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type Problem, protectedBy } from '../problem.js';
import type { Project } from '../project.js';
import { type JobResult, type Sandbox, succeeded } from '../sandbox/job.js';
import { type Workspace, withWorkspace } from '../sandbox/workspace.js';
import { type Tree, textFile } from '../tree/tree.js';

export type Step = 'build' | 'tests' | 'dependency-rule';

export interface StepResult extends JobResult {
  step: Step;
  /** Protected files that were written to while it ran. */
  rewritten: string[];
}

export function stepsOf({ build, test, dependencyRule }: Project): [Step, string][] {
  const steps: [Step, string | undefined][] = [
    ['build', build],
    ['dependency-rule', dependencyRule],
    ['tests', test],
  ];
  return steps.filter((each): each is [Step, string] => each[1] !== undefined);
}

function withProjectFiles(tree: Tree, { files }: Project): Tree {
  return new Map([...tree, ...Object.entries(files).map(([path, text]) => [path, textFile(text)] as const)]);
}

/** Changes with any write, even one that was put back afterwards. */
function stampOf(path: string): string {
  try {
    const { ino, ctimeNs } = lstatSync(path, { bigint: true });
    return `${ino} ${ctimeNs}`;
  } catch {
    return 'gone';
  }
}

/** Runs the project's commands on a tree, in a fresh copy, up to the first that fails. */
export function runTrial(problem: Problem, judged: Tree, sandbox: Sandbox): Promise<StepResult[]> {
  const tree = withProjectFiles(judged, problem.project);
  const guarded = [...tree.keys()].filter(protectedBy(problem.project));
  return withWorkspace(problem, tree, sandbox, async ({ copy, run }) => {
    const stamps = guarded.map((path) => stampOf(join(copy, path)));
    const results: StepResult[] = [];
    for (const [step, command] of stepsOf(problem.project)) {
      const result = await run(command);
      const rewritten = guarded.filter((path, index) => stampOf(join(copy, path)) !== stamps[index]);
      results.push({ step, ...result, rewritten });
      if (!succeeded(result)) break;
    }
    return results;
  });
}

/** Runs the mutation command on `files`, in a fresh copy. */
export function runMutation(problem: Problem, tree: Tree, files: string[], sandbox: Sandbox): Promise<JobResult> {
  const { mutation, build = '', test, limits } = problem.project;
  const env = {
    KEEPBENCH_FILES: files.filter((path) => tree.has(path)).join('\n'),
    KEEPBENCH_BUILD: build,
    KEEPBENCH_TEST: test,
  };
  const mutate = ({ run }: Workspace): Promise<JobResult> =>
    run(mutation?.command ?? 'false', { env, seconds: limits.mutationSeconds });
  return withWorkspace(problem, withProjectFiles(tree, problem.project), sandbox, mutate);
}
