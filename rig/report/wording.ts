import type { Interval } from '../stats/intervals.js';
import type { Counts, MeasureMean } from './results.js';

/** Stands where there is no number, which is never the same as zero. */
export const NO_VALUE = '–';

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Never rounds to 0% or 100% what is neither. */
export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined) return NO_VALUE;
  if (share > 1e-9 && share < 0.005) return '<1%';
  return share >= 0.995 && share < 1 - 1e-9 ? '>99%' : `${Math.round(share * 100)}%`;
}

export function intervalText(interval: Interval | null): string {
  if (!interval) return NO_VALUE;
  return `${percent(interval.estimate)} (${Math.floor(interval.low * 100 + 1e-9)}–${Math.ceil(interval.high * 100 - 1e-9)})`;
}

/** Such as "62.4 (55–70)". */
export function indexText(index: Interval | null | undefined): string {
  return index ? `${index.estimate.toFixed(1)} (${Math.floor(index.low)}–${Math.ceil(index.high)})` : NO_VALUE;
}

export function dollars(cost: number | null): string {
  if (cost === null) return NO_VALUE;
  return `$${cost > 0 && cost < 1 ? cost.toFixed(4) : cost.toFixed(2)}`;
}

export function points(value: number): string {
  return String(Number(value.toFixed(1)));
}

export function meanText(measure: MeasureMean | undefined): string {
  if (!measure || measure.mean === null || measure.max === null) return NO_VALUE;
  const bounds = measure.bounds ? ` [${points(measure.bounds.low)}–${points(measure.bounds.high)}]` : '';
  return `${points(measure.mean)}/${points(measure.max)} n=${measure.n}${bounds}`;
}

/** Such as "2 of 2 passed, 3 cut off". */
export function countsText(counts: Counts): string {
  const { passed, judged, valid, invalid, errors, unscored, pending, redraws } = counts;
  return [
    judged > 0 ? `${passed} of ${judged} passed` : valid > 0 ? `${valid} valid` : 'no valid draw',
    invalid > 0 && `${invalid} cut off`,
    errors > 0 && counted(errors, 'error'),
    unscored > 0 && `${unscored} unscored`,
    pending > 0 && `${pending} not drawn`,
    redraws > 0 && `${redraws} redrawn`,
  ]
    .filter(Boolean)
    .join(', ');
}
