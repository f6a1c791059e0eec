import type { Holder } from '../../rig/boards/board.js';
import { traitsOf } from '../../rig/kinds/kinds.js';
import type { Scale } from '../../rig/kinds/simulation/frontier/scale.js';
import type { Hash } from '../../rig/records/hash.js';
import type { TaskRecord } from '../../rig/records/plan.js';
import { recordId } from '../../rig/records/record.js';
import type { HeldRun, Holdings } from './holdings.js';

/** One version of a task with a scale. */
export interface ScaledTask {
  id: Hash;
  task: TaskRecord;
  scale: Scale;
  /** The newest run that has or had it. */
  run: HeldRun;
}

/** The record of a task as a run's draws are scored against it. */
export function rubricIn({ controls }: HeldRun, task: TaskRecord): Hash {
  return controls.get(task.id)?.at(-1)?.record.rubric ?? recordId(task);
}

async function readScaledTasks({ runs, store }: Holdings): Promise<Map<Hash, ScaledTask>> {
  const found = new Map<Hash, ScaledTask>();
  for (const run of runs.filter(({ plan }) => plan.tasks.some(traitsOf(plan).scaleOf))) {
    // Earlier versions too, since their addresses were published.
    const ids = [...run.plan.tasks.map(recordId), ...[run, ...run.versions].flatMap(({ rubrics }) => rubrics)];
    for (const id of new Set(ids.filter((each) => !found.has(each)))) {
      const task = await store.getRecord(id, 'task');
      const scale = traitsOf(task).scaleOf(task);
      if (scale) found.set(id, { id, task, scale, run });
    }
  }
  return found;
}

export function scaledTasksOf(holdings: Holdings): Promise<Map<Hash, ScaledTask>> {
  return holdings.remember('scaled tasks', () => readScaledTasks(holdings));
}

export function holdersOf(holdings: Holdings, { id, task }: ScaledTask): Holder[] {
  return holdings.remember(`holders ${id}`, () => holdings.figures.holdersOf(holdings.runs, id, task.id));
}
