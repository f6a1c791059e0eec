import type { Hash } from '../../../records/hash.js';
import type { ControlResult, ControlsRecord } from '../../../records/score.js';
import type { MeasureMean, ResultRow, RunSummary } from '../../../report/results.js';
import { addCounts } from '../../../report/rows.js';
import { countsText, indexText, meanText, NO_VALUE, points } from '../../../report/wording.js';
import { type Marked, marked, type Texts } from '../../mark.js';
import { count, forEachMeasure, levelTexts } from './formats.js';

/** Past this many tasks, one table of all reads better than a table for each, and every row names its task. */
export const TASKS_APART = 12;

/** A run as it stands, or as an earlier snapshot had it. */
export const runScope = (run: Hash, snapshot?: Hash): string => (snapshot ? `${run}.${snapshot}` : run);

export function runRow({ run, models, plan }: RunSummary): Marked {
  return marked(['run', run], { counts: countsText(addCounts(models)), tasks: count(plan.tasks.length) });
}

export function taskHeading({ run, plan }: RunSummary, index: number): Marked {
  return marked(['task', run, index], { task: plan.tasks[index]?.title });
}

function meanTexts(measure: MeasureMean | undefined): Texts {
  const { mean = null, max = null, n = 0, bounds = null, checkFailed = 0 } = measure ?? {};
  return {
    mean: mean === null || max === null ? NO_VALUE : `${points(mean)}/${points(max)}`,
    n: n > 0 && count(n),
    bounds: bounds && `[${points(bounds.low)}–${points(bounds.high)}]`,
    unchecked: checkFailed > 0 && count(checkFailed),
  };
}

export interface MarkedResult {
  row: ResultRow;
  /** The place of its task in the plan. */
  task: number;
  about: Marked;
}

/** A report's rows by task, then by model. */
export function results(scope: string, report: RunSummary): MarkedResult[] {
  const { plan, basis } = report;
  return plan.tasks.flatMap(({ title }, task) =>
    plan.models.flatMap((_, model) => {
      const row = report.results[model * plan.tasks.length + task];
      if (!row) return [];
      const about = marked(['result', scope, `${model}.${task}`], {
        model: row.model,
        task: plan.tasks.length > TASKS_APART && title,
        counts: countsText(row),
        // With one draw, a rate of 0% or 100% would only repeat its outcome.
        ...((plan.draws > 1 || row.indices) && levelTexts(row)),
        best: row.best?.summary,
        ...forEachMeasure(row.indices ? [] : basis.map((name) => [name, row.measures[name]]), meanTexts),
      });
      return { row, task, about };
    }),
  );
}

/** Each is numbered among those of its code, so that a new sort of warning moves none. */
export function warnings(scope: string, report: RunSummary): Marked[] {
  const seen = new Map<string, number>();
  return report.warnings.map(({ code, message }) => {
    const place = seen.get(code) ?? 0;
    seen.set(code, place + 1);
    return marked(['warning', scope, `${code}.${place}`], { sentence: message });
  });
}

export function controlsLine(run: Hash, records: ControlsRecord[]): Marked {
  const all = records.flatMap((record) => record.results);
  return marked(['controls', run], { behaved: `${count(all.filter(({ ok }) => ok).length)} of ${count(all.length)}` });
}

export function control(run: Hash, controls: Hash, result: ControlResult, index: number): Marked {
  const { name, measure, ok, expected, got } = result;
  return marked(['control', run, `${controls}.${index}`], { name, measure, behaved: ok ? 'yes' : 'no', expected, got });
}

function rowText(row: ResultRow): string {
  if (row.indices) return `${countsText(row)}; index ${indexText(row.index)}`;
  const means = Object.entries(row.measures).map(([name, mean]) => `${name} ${meanText(mean)}`);
  return [countsText(row), ...means].join('; ');
}

/** Each result that a correction changed. Both reports follow one plan, so their rows are in the same order. */
export function changes(correction: Hash, before: ResultRow[], after: ResultRow[]): Marked[] {
  return before.flatMap((row, index) => {
    const texts = { model: row.model, task: row.task, before: rowText(row), after: rowText(after[index] ?? row) };
    return texts.before === texts.after ? [] : marked(['change', correction, index], texts);
  });
}
