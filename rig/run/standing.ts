import { loadKind } from '../kinds/kinds.js';
import type { Hash } from '../records/hash.js';
import type { PlanRecord, TaskRecord } from '../records/plan.js';
import type { ScoreRecord } from '../records/score.js';
import type { Versions } from '../records/versions.js';
import { Mixture } from '../report/mixture.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { namedOf } from '../versions/family.js';

/** How a run's draws are judged now: as the plan says, unless a rescore has moved them. */
export interface Standing {
  tasks: TaskRecord[];
  versions: Versions;
}

export async function standingOf(store: Store, run: Hash, plan: PlanRecord): Promise<Standing> {
  const newestOfTask = new Map<string, ScoreRecord>();
  const mixture = new Mixture();
  for await (const { draw, score } of readSlots(store, run)) {
    if (!score) continue;
    mixture.add(score);
    if (score.scoredAt > (newestOfTask.get(draw.task)?.scoredAt ?? '')) newestOfTask.set(draw.task, score);
  }
  const tasks: TaskRecord[] = [];
  for (const task of plan.tasks) {
    const rubric = newestOfTask.get(task.id)?.rubric;
    tasks.push(rubric ? await store.getRecord(rubric, 'task') : task);
  }
  const { reading: _, ...named } = newestOfTask.size > 0 ? mixture.standing : (plan.versions ?? {});
  return { tasks, versions: { ...namedOf((await loadKind(plan.kind)).families, named), ...named } };
}
