import { applyDiff, matcher, type Problem, protectedBy } from '../problem.js';
import type { Project } from '../project.js';
import { MAX_SHOWN_BYTES } from '../prompt.js';
import { isProse } from '../score/trend.js';
import { diffTrees } from '../tree/diff.js';
import { changedPaths, isBinary, MAX_TREE_BYTES, type Tree, unwritablePath, withPathsFrom } from '../tree/tree.js';
import { type Commit, readTree } from './history.js';

const MAX_SOURCE_FILES = 10;

export const SKIP_REASONS = {
  merge: 'a merge, whose commits are examined one by one',
  no_parent: 'no parent commit (the first, or the edge of a shallow clone)',
  no_tests: 'changes no test',
  no_source: 'changes no source file',
  too_large: 'too large',
  unusable_files: 'changes a link, or has paths that cannot be copied',
  duplicate: 'the same change as another task',
  passes_before: 'its tests pass without the change',
  fails_after: 'its checks fail with the change',
  flaky: 'its tests gave different results on the same files',
  check_failed: 'a check broke',
} as const;

export interface Skip {
  reason: keyof typeof SKIP_REASONS;
  detail?: string;
}

export interface Candidate {
  commit: Commit;
  problem: Problem;
  testsDiff: Buffer;
  realDiff: Buffer;
  /** The source files that the commit changes. */
  sources: string[];
  show: string[];
}

export interface Source {
  repo: string;
  project: Project;
  manifests: Tree;
  maxLines: number;
}

/** Splits a commit into the task's tests and the real diff, or says why it makes no task. Runs nothing. */
export async function candidateOf(
  commit: Commit,
  { repo, project, manifests, maxLines }: Source,
): Promise<Candidate | Skip> {
  const [parent, secondParent] = commit.parents;
  if (secondParent) return { reason: 'merge' };
  if (!parent) return { reason: 'no_parent' };
  const isProtected = protectedBy(project);
  const sources = commit.paths.filter((path) => !isProtected(path) && !isProse(path));
  if (!commit.paths.some(matcher(project.tests))) return { reason: 'no_tests' };
  if (sources.length === 0) return { reason: 'no_source' };
  if (sources.length > MAX_SOURCE_FILES) return { reason: 'too_large', detail: `${sources.length} source files` };

  const [before, solved] = await Promise.all([readTree(repo, parent), readTree(repo, commit.id)]);
  if (!before || !solved) return { reason: 'too_large', detail: `its files are over ${MAX_TREE_BYTES} bytes` };
  const changed = changedPaths(before, solved);
  const unsolved = withPathsFrom(before, solved, changed.filter(isProtected));
  const link = changed.find((path) => [before, solved].some((tree) => tree.get(path)?.kind === 'link'));
  const unusable = link ?? unwritablePath(before) ?? unwritablePath(unsolved) ?? unwritablePath(solved);
  if (unusable !== undefined) return { reason: 'unusable_files', detail: unusable };

  const shown = sources.flatMap((path) => {
    const file = before.get(path);
    return file && !isBinary(file) ? [{ path, size: file.bytes.length }] : [];
  });
  const shownBytes = shown.reduce((sum, { size }) => sum + size, 0);
  if (shownBytes > MAX_SHOWN_BYTES) return { reason: 'too_large', detail: `${shownBytes} bytes of files to show` };
  const [testsDiff, realDiff] = await Promise.all([diffTrees(before, unsolved), diffTrees(unsolved, solved)]);
  const lines = String(realDiff).match(/^(?!--- |\+\+\+ )[-+]/gm)?.length ?? 0;
  if (lines > maxLines) return { reason: 'too_large', detail: `${lines} changed lines; see --max-lines` };
  const [replayed] = changedPaths(applyDiff(applyDiff(before, testsDiff), realDiff), solved);
  if (replayed !== undefined) return { reason: 'unusable_files', detail: replayed };

  const problem = { project, manifests, before, unsolved, solved };
  return { commit, problem, testsDiff, realDiff, sources, show: shown.map(({ path }) => path) };
}
