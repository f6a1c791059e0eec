import { type Random, seededRandom } from '../../stats/random.js';
import { type Count, type Decision, decide, type TaskCounts } from '../verdict/decide.js';
import { DEFAULT_TERMS } from '../verdict/terms.js';

/** A task whose true pass rates are known. */
export interface TrueTask {
  baseline: number;
  candidate: number;
  tags?: string[];
  baselineDraws: number;
  candidateDraws: number;
}

export type World = (random: Random) => TrueTask[];

export function drawCounts(tasks: TrueTask[], random: Random): TaskCounts[] {
  const count = (rate: number, n: number): Count => {
    let passed = 0;
    for (let draw = 0; draw < n; draw++) if (random.next() < rate) passed++;
    return { passed, n, planned: n };
  };
  return tasks.map((task, index) => ({
    task: `task-${index}`,
    tags: task.tags ?? [],
    baseline: count(task.baseline, task.baselineDraws),
    candidate: count(task.candidate, task.candidateDraws),
  }));
}

/** Draws two runs from `world` again and again, and gives each pair to the code that `compare` runs. */
export function simulate(world: World, trials: number, seed: string): Decision[] {
  const random = seededRandom(seed);
  return Array.from({ length: trials }, () => decide(drawCounts(world(random), random), DEFAULT_TERMS));
}

export function share<Item>(items: Item[], counts: (item: Item) => boolean): number {
  return items.filter(counts).length / items.length;
}
