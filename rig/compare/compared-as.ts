import { rubricOf } from '../kinds/competence/rubric.js';
import { canonicalJson } from '../records/canonical.js';
import { sha256 } from '../records/hash.js';
import type { TaskRecord } from '../records/plan.js';

/** What makes a task the same task in another run. Its title and tags do not. */
export interface TaskIdentity {
  id: string;
  prompt: string;
  rubric: string;
}

/** Null for a task that nothing passes or fails. */
export function comparedAs(task: TaskRecord): TaskIdentity | null {
  if (task.kind !== 'competence') {
    return { id: task.id, prompt: task.prompt, rubric: sha256(canonicalJson([task.rubric, task.files])) };
  }
  // Generated items are new in every run, so the items of one generator at one level are the draws of one task.
  const rubric = rubricOf(task);
  if (rubric.role === 'choice') return null;
  const id = `${rubric.generator}/${rubric.level}`;
  return { id, prompt: id, rubric: id };
}
