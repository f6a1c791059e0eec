import type { JsonObject } from '../../records/canonical.js';
import type { Check, Measure } from '../../records/score.js';

export type PassRule = {
  /** The share of the points needed. */
  share: number;
  /** Checks that must have all of their points. */
  require: string[];
};

/** What a scorer found, before the task's pass rule is applied. */
export interface Marks {
  scorer: string;
  checks: Check[];
  details?: JsonObject;
}

// 0.7 * 20 is not exactly 14 in floating point.
const ROUNDING = 1e-9;

/** Adds up the checks and applies the rule. A rule that names no existing check cannot be judged. */
export function applyPassRule(marks: Marks, rule: PassRule): Measure {
  const { scorer, checks, details } = marks;
  const ids = checks.map((check) => check.id);
  const unknown = rule.require.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    return { state: 'check_failed', why: `The pass rule requires "${unknown}"; the checks are ${ids.join(', ')}.` };
  }
  const points = checks.reduce((sum, check) => sum + check.points, 0);
  const max = checks.reduce((sum, check) => sum + check.max, 0);
  const hasRequired = checks.every((check) => check.points === check.max || !rule.require.includes(check.id));
  const passed = hasRequired && points > 0 && points >= rule.share * max - ROUNDING;
  return { state: 'scored', points, max, passed, checks, scorer, ...(details && { details }) };
}
