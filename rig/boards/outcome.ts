import type { Outcome } from '../records/draw.js';

export type OutcomeName = 'passed' | 'failed' | 'cut-off' | 'error' | 'unscored';

export interface JudgedDraw {
  status: Outcome['status'];
  /** Null when the draw has no verdict. */
  passed: boolean | null;
}

/** A cut-off or an error is never shown as a failure, even where a suite counts cut-offs as wrong. */
export function outcomeOf({ status, passed }: JudgedDraw): OutcomeName {
  if (status === 'invalid') return 'cut-off';
  if (status === 'error') return 'error';
  if (passed === null) return 'unscored';
  return passed ? 'passed' : 'failed';
}
