import type { Interval } from '../../stats/intervals.js';
import { drawnOnBothSides } from '../../stats/tally.js';
import type { Group } from './groups.js';
import { FALSE_ALARM_RATE, type Verdict } from './terms.js';
import { yardstickOf } from './yardstick.js';

/** Absorbs rounding, so that a p-value of exactly 1/20 meets a level of 5%. */
export const ROUNDING = 1e-9;

export interface Effect {
  /** The tasks that have results on both sides. */
  tasks: number;
  baseline: number;
  candidate: number;
  /** The candidate's pass rate, or its index over 100, less the baseline's. */
  difference: Interval;
  confidence: number;
  /** Of the test that the candidate is lower; it is a drop when `p` is at most `level`. */
  p: number;
  level: number;
}

/** Null when no task of the group has results on both sides. */
export function effectIn({ tasks, level, confidence }: Group): Effect | null {
  const pairs = tasks.filter(drawnOnBothSides);
  if (pairs.length === 0) return null;
  const yardstick = yardstickOf(pairs);
  return {
    tasks: pairs.length,
    baseline: yardstick.level(pairs.map((pair) => pair.baseline)),
    candidate: yardstick.level(pairs.map((pair) => pair.candidate)),
    difference: yardstick.difference(pairs, confidence),
    confidence,
    p: yardstick.lower(pairs),
    level,
  };
}

export function isDrop(effect: Effect, level = effect.level): boolean {
  return effect.p <= level * (1 + ROUNDING) && effect.difference.estimate < 0;
}

/** The margin comes first: a drop that is real, and also shown to be within it, is one that the user accepts. */
export function verdictOn(effect: Effect | null, margin: number): Verdict {
  if (!effect) return 'inconclusive';
  if (effect.difference.low > -margin) return 'not_worse';
  return isDrop(effect) ? 'worse' : 'inconclusive';
}

/** A drop beyond the margin that would have been called worse, had this area been the only test. */
export function isSuspect(effect: Effect, margin: number): boolean {
  return effect.difference.estimate < -margin && isDrop(effect, FALSE_ALARM_RATE);
}

/** The draws a task that would likely give each verdict, should the observed rates hold. Infinite where none would. */
export interface DrawsNeeded {
  worse: number;
  notWorse: number;
}

export const NEVER: DrawsNeeded = { worse: Number.POSITIVE_INFINITY, notWorse: Number.POSITIVE_INFINITY };

export function drawsNeededIn(group: Group, effect: Effect, margin: number): DrawsNeeded {
  const pairs = group.tasks.filter(drawnOnBothSides);
  // A gain seen in too few draws is likely luck, and planning on it would ask for too few again.
  const { drawsToTell } = yardstickOf(pairs);
  const truth = Math.min(0, effect.difference.estimate);
  return {
    worse: truth < 0 ? drawsToTell(pairs, truth, 0, group.level) : NEVER.worse,
    notWorse: truth > -margin ? drawsToTell(pairs, truth, -margin, (1 - group.confidence) / 2) : NEVER.notWorse,
  };
}
