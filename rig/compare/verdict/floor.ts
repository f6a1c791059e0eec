import type { Tally } from '../../stats/tally.js';
import { ROUNDING } from './effect.js';
import { yardstickFor } from './yardstick.js';

export interface FloorResult {
  floor: number;
  /** The candidate's pass rate, or its index over 100; null when it has no result. */
  rate: number | null;
  /** `broken` is a rate under the floor by more than chance; `unsettled` is one under it by less, or none at all. */
  state: 'met' | 'broken' | 'unsettled';
}

const isDrawn = ({ n }: Tally): boolean => n > 0;

export function checkFloor(tasks: readonly Tally[], floor: number, level: number): FloorResult {
  const drawn = tasks.filter(isDrawn);
  if (drawn.length === 0) return { floor, rate: null, state: 'unsettled' };
  const yardstick = yardstickFor(drawn);
  const rate = yardstick.level(drawn);
  if (rate >= floor - ROUNDING) return { floor, rate, state: 'met' };
  return { floor, rate, state: yardstick.isUnder(drawn, floor, level) ? 'broken' : 'unsettled' };
}

/** The draws a task that would likely show an unsettled floor to be broken, should the observed rate hold. */
export function drawsToBreak(tasks: readonly Tally[], floor: number, level: number): number {
  const drawn = tasks.filter(isDrawn);
  if (drawn.length === 0) return Number.POSITIVE_INFINITY;
  return Math.ceil(yardstickFor(drawn).drawsToShowUnder(drawn, floor, level) / tasks.length);
}
