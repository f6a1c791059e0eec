import picomatch from 'picomatch';
import * as z from 'zod';
import type { TaskRecord } from '../../records/plan.js';
import type { Store } from '../../store/store.js';
import { applyEdits, writable } from './edits/apply.js';
import { splitLines } from './edits/edit.js';
import { readUnifiedDiff } from './edits/unified-diff.js';
import { type Project, projectSchema } from './project.js';
import { unpackTree } from './tree/pack.js';
import { changedPaths, type Tree, withPathsFrom } from './tree/tree.js';

/** The names in a task record's `files`. */
export const FILES = {
  before: 'before.tar',
  tests: 'tests.diff',
  solution: 'real.diff',
  manifests: 'manifests.tar',
  instruction: 'instruction.md',
} as const;

export const rubricSchema = z.object({
  project: projectSchema,
  commit: z.string().regex(/^[0-9a-f]{7,64}$/),
  show: z.array(z.string()),
});
export type Rubric = z.infer<typeof rubricSchema>;

/** A task, opened. */
export interface Problem {
  project: Project;
  /** What the project's dependencies are installed from. */
  manifests: Tree;
  /** The parent commit: all that a solver sees. */
  before: Tree;
  /** The parent with the task's tests, which fail on it. */
  unsolved: Tree;
  /** That, with the real diff. */
  solved: Tree;
}

export function matcher(globs: string[]): (path: string) => boolean {
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(path);
}

export function isDependency(path: string, { install }: Project): boolean {
  return (install?.folders ?? []).some((folder) => `${path}/`.startsWith(`${folder}/`));
}

/** Tests, their configuration and dependencies, by the project's patterns. */
export function protectedBy(project: Project): (path: string) => boolean {
  const matches = matcher([...project.tests, ...project.protect]);
  return (path) => matches(path) || isDependency(path, project) || Object.hasOwn(project.files, path);
}

/** The tree that is judged: a solver's, with all that is protected as the task has it. `undone` is what that cost. */
export function restoreProtected(problem: Problem, patched: Tree): { tree: Tree; undone: string[] } {
  const { project, before, unsolved } = problem;
  const isProtected = protectedBy(project);
  const ofTask = new Set(changedPaths(before, unsolved));
  const touched = changedPaths(before, patched);
  const undone = new Set(touched.filter((path) => isProtected(path) || ofTask.has(path)));
  const kept = touched.filter((path) => !undone.has(path));
  return { tree: writable(withPathsFrom(unsolved, patched, kept)), undone: [...undone] };
}

export function applyDiff(tree: Tree, diff: Buffer): Tree {
  return applyEdits(tree, readUnifiedDiff(splitLines(diff.toString('latin1'))));
}

export function taskFile(task: TaskRecord, name: string, store: Store): Promise<Buffer> {
  return store.getBlob(task.files[name] ?? `${name} of ${task.id}`);
}

export async function openProblem(task: TaskRecord, store: Store): Promise<Problem> {
  const { project } = rubricSchema.parse(task.rubric);
  const read = (name: string): Promise<Buffer> => taskFile(task, name, store);
  const manifests = task.files[FILES.manifests] ? await unpackTree(await read(FILES.manifests)) : new Map();
  const before = await unpackTree(await read(FILES.before));
  const unsolved = applyDiff(before, await read(FILES.tests));
  return { project, manifests, before, unsolved, solved: applyDiff(unsolved, await read(FILES.solution)) };
}
