import type { Interval } from '../stats/intervals.js';
import type { GroupResult } from './verdict/reading.js';

const oneDecimal = (fraction: number): number => Number((100 * fraction).toFixed(1));

/** A pass rate to a tenth of a point, so that one just under its floor does not read as equal to it. */
export function rateText(rate: number): string {
  return `${rate < 1 - 1e-9 ? Math.min(99.9, oneDecimal(rate)) : 100}%`;
}

/** A pass rate, or an index, which has no ceiling and no percent sign. */
export function levelText({ by }: Pick<GroupResult, 'by'>, level: number): string {
  return by === 'index' ? (100 * level).toFixed(1) : rateText(level);
}

export function pointsText(fraction: number): string {
  const points = Number((100 * Math.abs(fraction)).toFixed(Math.abs(fraction) < 0.01 ? 2 : 1));
  return `${points} ${points === 1 ? 'point' : 'points'}`;
}

/** In points, with a sign. */
export function signed(fraction: number): string {
  const points = oneDecimal(fraction);
  if (points === 0) return '0.0';
  return `${points > 0 ? '+' : '-'}${Math.abs(points).toFixed(1)}`;
}

export function rangeText({ low, high }: Interval): string {
  return `${signed(low)} to ${signed(high)}`;
}

export function pText(p: number): string {
  return p < 0.0001 ? '<0.0001' : String(Number(p.toPrecision(2)));
}
