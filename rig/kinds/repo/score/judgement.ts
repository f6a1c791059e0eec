import type { Hash } from '../../../records/hash.js';
import type { Check, Measure } from '../../../records/score.js';
import type { Project } from '../project.js';
import type { Ruling } from './examiner.js';
import type { Trend } from './trend.js';
import { stepsOf } from './trial.js';

export const MEASURE = 'patch';
export const SCORER = 'patch/1';

const PATHS_NAMED = 10;

/** What running a tree showed, with its logs in the store. */
export interface Examination {
  rulings: Omit<Ruling, 'log'>[];
  files: Record<string, Hash>;
}

const check = (id: string, ok: boolean, lines: string[]): Check => ({
  id,
  points: Number(ok),
  max: 1,
  evidence: lines.map((text) => ({ text })),
});

function measureOf(project: Project, applies: Check, rulings: Examination['rulings']): Measure & { state: 'scored' } {
  const ids = [...stepsOf(project).map(([step]) => step), ...(project.mutation ? ['mutation'] : [])];
  const later = ids.map((id) => {
    const ruling = rulings.find((each) => each.check === id);
    return check(id, ruling?.ok ?? false, ruling?.evidence ?? ['Not run, as an earlier check failed.']);
  });
  const checks = [applies, ...later];
  const points = checks.reduce((sum, each) => sum + each.points, 0);
  return { state: 'scored', points, max: checks.length, passed: points === checks.length, checks, scorer: SCORER };
}

export function unusable(project: Project, why: string): Measure {
  return measureOf(project, check('applies', false, [why]), []);
}

export function examined(project: Project, { rulings }: Examination, undone: string[], trend: Trend): Measure {
  const more = undone.length > PATHS_NAMED ? ` and ${undone.length - PATHS_NAMED} more` : '';
  const notes = [
    ...(undone.length > 0 ? [`Restored before judging: ${undone.slice(0, PATHS_NAMED).join(', ')}${more}.`] : []),
    `Not judged: complexity changes by ${trend.complexity}, and duplicated lines by ${trend.duplication}.`,
  ];
  return { ...measureOf(project, check('applies', true, notes), rulings), details: { trend } };
}
