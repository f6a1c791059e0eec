import type { Hash } from '../../records/hash.js';
import type { TaskRecord } from '../../records/plan.js';
import { recordId } from '../../records/record.js';
import type { Ledger } from '../ledger.js';
import { forEachSlot, type Subject } from './subject.js';

/**
 * The task records that a run's scores name. A rescore may bring a new rubric, such as one with an alias added. It must
 * then judge every draw of the task, and it must be for the prompt that the model was given.
 */
export async function readRubrics(subject: Subject, ledger: Ledger): Promise<Map<Hash, TaskRecord>> {
  const { store, run, plan } = subject;
  const used = new Map<string, Set<Hash>>();
  await forEachSlot(subject, ledger, async ({ draw, score }) => {
    if (score) used.set(draw.task, (used.get(draw.task) ?? new Set<Hash>()).add(score.rubric));
  });

  const rubrics = new Map<Hash, TaskRecord>();
  for (const planned of plan.tasks) {
    const named = [...(used.get(planned.id) ?? [])].sort();
    const own = recordId(planned);
    for (const id of named) {
      const task = await store.getRecord(id, 'task');
      rubrics.set(id, task);
      if (id === own) continue;
      const isSamePrompt = task.prompt === planned.prompt || plan.origin === 'imported';
      if (task.id !== planned.id || task.kind !== planned.kind || !isSamePrompt) {
        ledger.fail(
          id,
          `Draws of "${planned.id}" are scored against this rubric, which is for another task or prompt.`,
        );
      } else if (named.length > 1) {
        ledger.fail(id, `Some draws of "${planned.id}" are scored against this rubric, and some against another.`);
      } else ledger.note(`In run ${run}, "${planned.id}" is scored against rubric ${id}, not the plan's ${own}.`);
    }
  }
  return rubrics;
}
