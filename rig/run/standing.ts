import { loadKind } from '../kinds/kinds.js';
import type { Hash } from '../records/hash.js';
import type { PlanRecord, TaskRecord } from '../records/plan.js';
import type { ScoreRecord } from '../records/score.js';
import type { Versions } from '../records/versions.js';
import { Mixture } from '../report/mixture.js';
import { type FilledSlot, readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { namedOf } from '../versions/family.js';

/** How a run's draws are judged now: as the plan says, unless a rescore has moved them. */
export interface Standing {
  tasks: TaskRecord[];
  versions: Versions;
}

/** Finds a run's standing from its scores, for whoever is reading them anyway. */
export class StandingFinder {
  private readonly newestOfTask = new Map<string, ScoreRecord>();
  private readonly mixture = new Mixture();

  add({ draw, score }: FilledSlot): void {
    if (!score) return;
    this.mixture.add(score);
    if (score.scoredAt > (this.newestOfTask.get(draw.task)?.scoredAt ?? '')) this.newestOfTask.set(draw.task, score);
  }

  async find(store: Store, plan: PlanRecord): Promise<Standing> {
    const tasks: TaskRecord[] = [];
    for (const task of plan.tasks) {
      const rubric = this.newestOfTask.get(task.id)?.rubric;
      tasks.push(rubric ? await store.getRecord(rubric, 'task') : task);
    }
    const { reading: _, ...named } = this.newestOfTask.size > 0 ? this.mixture.standing : (plan.versions ?? {});
    return { tasks, versions: { ...namedOf((await loadKind(plan.kind)).families, named), ...named } };
  }
}

export async function standingOf(store: Store, run: Hash, plan: PlanRecord): Promise<Standing> {
  const finder = new StandingFinder();
  for await (const slot of readSlots(store, run)) finder.add(slot);
  return finder.find(store, plan);
}
