import { readdirSync, readFileSync } from 'node:fs';
import { challengeOf } from '../../kinds/simulation/challenge.js';
import { packagePath } from '../../package-files.js';
import type { TaskRecord } from '../../records/plan.js';

/** A task's blind attempts, by name: answers that a model wrote from the prompt alone, with nothing run. */
export function attemptsAt(task: string): Map<string, string> {
  const folder = packagePath('controls', task, 'samples');
  const names = readdirSync(folder)
    .filter((name) => name.startsWith('blind-'))
    .sort();
  return new Map(names.map((name) => [name.replace(/\.md$/, ''), readFileSync(`${folder}/${name}`, 'utf8')]));
}

/** Its plain control, its blind attempts and the best page known. */
export function pagesOf(task: string): Map<string, string> {
  const page = (...path: string[]): string => readFileSync(packagePath('controls', task, ...path), 'utf8');
  return new Map([['plain', page('plain.html')], ...attemptsAt(task), ['best', page('samples', 'best.html')]]);
}

/** The best known may be found with more computing than the task allows. Its page then says how much. */
export function withBudgetOf(page: string, task: TaskRecord): TaskRecord {
  const [, budget] = /<meta name="budget" content="([\d.]+)">/.exec(page) ?? [];
  const challenge = challengeOf(task);
  return budget && challenge
    ? { ...task, rubric: { ...task.rubric, challenge: { ...challenge, budget: Number(budget) } } }
    : task;
}
