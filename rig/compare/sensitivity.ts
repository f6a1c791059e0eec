import type { PlanRecord } from '../records/plan.js';
import { counted } from '../report/wording.js';
import { ADVISED_DRAWS, smallestDetectableDrop } from '../stats/power.js';

export interface Sensitivity {
  tasks: number;
  draws: number;
  /** A fraction of pass rate. Null when not even a fall from all to nothing would show. */
  smallestDetectableDrop: number | null;
  tooFewDraws: boolean;
}

/** What a comparison of these plans could show, drawn or not. The smallest of them sets the size. */
export function sensitivityOf(plans: PlanRecord[]): Sensitivity {
  const tasks = Math.min(...plans.map((plan) => plan.tasks.length));
  const draws = Math.min(...plans.map((plan) => plan.draws));
  const drop = smallestDetectableDrop(tasks, draws);
  return { tasks, draws, smallestDetectableDrop: drop, tooFewDraws: draws < ADVISED_DRAWS };
}

export function sensitivityText({ tasks, draws, smallestDetectableDrop: drop, tooFewDraws }: Sensitivity): string {
  const size = `With ${counted(tasks, 'task')} × ${counted(draws, 'draw')} on each side`;
  const finding =
    drop === null
      ? `${size}, no drop in pass rate can be detected reliably.`
      : `${size}, the smallest drop in pass rate that can be detected is about ${Math.round(drop * 100)} points.`;
  return tooFewDraws
    ? `${finding}\nWarning: fewer than five draws a task says little, even at temperature 0.`
    : finding;
}
