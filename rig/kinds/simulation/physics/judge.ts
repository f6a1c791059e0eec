import type { Check } from '../../../records/score.js';
import type { Plan, Readings, Recording } from './plan.js';
import type { ComparisonSeries, TrialSeries } from './series.js';

export interface Judged {
  checks: Check[];
  trials: TrialSeries[];
}

type Samples = Pick<ComparisonSeries, 'measured' | 'expected'>;

/** The sample furthest from its expected value. One that the page did not give is infinitely far. */
export function worstSample({ measured, expected }: Samples): { index: number; error: number } {
  let worst = { index: -1, error: -1 };
  expected.forEach((wanted, index) => {
    if (wanted === null) return;
    const error = Math.abs((measured[index] ?? Number.POSITIVE_INFINITY) - wanted);
    if (error > worst.error) worst = { index, error };
  });
  return worst;
}

function shown(value: number | null | undefined, unit = '', digits = 5): string {
  return typeof value === 'number' ? `${Number(value.toPrecision(digits))} ${unit}`.trim() : 'no number';
}

function describe(series: ComparisonSeries, times: number[]): string {
  const { measured, expected, unit, tolerance } = series;
  const { index } = worstSample(series);
  const values = `measured ${shown(measured[index], unit)}, expected ${shown(expected[index], unit)}`;
  return `Furthest off at t = ${shown(times[index], '', 3)}: ${values}, tolerance ${shown(tolerance, unit, 2)}.`;
}

/** One point for each comparison whose every sample is within its tolerance. */
export function judge(plan: Plan, recordings: Recording[], readings: Readings): Judged {
  const checks: Check[] = [];
  const trials = plan.trials.map(({ id, law, params, dt, times, comparisons }, trialIndex) => {
    const fault = recordings[trialIndex]?.fault ?? null;
    const judged = comparisons.map((comparison, index) => {
      const measured = times.map((_, sample) => readings[trialIndex]?.[index]?.[sample] ?? null);
      const { error } = worstSample({ measured, expected: comparison.expected });
      const passed = fault === null && error <= comparison.tolerance;
      const series = { ...comparison, id: `${id}/${comparison.quantity}`, measured, passed };
      const evidence = [{ text: fault ?? describe(series, times) }];
      checks.push({ id: series.id, points: passed ? 1 : 0, max: 1, evidence });
      return series;
    });
    return { id, law, params, dt, times, comparisons: judged };
  });
  return { checks, trials };
}
