import { type CompareOptions, type Comparison, compareSides } from '../../../rig/compare/comparison.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import { KeepbenchError } from '../../../rig/records/errors.js';

/** On the site, unlike runs are something to explain on the page rather than an error. */
export function attemptComparison(
  baseline: ReadSide,
  candidate: ReadSide,
  options?: CompareOptions,
): Comparison | { refusal: string } {
  try {
    return compareSides(baseline, candidate, options);
  } catch (error) {
    if (error instanceof KeepbenchError && error.code === 'bad_input') return { refusal: error.message };
    throw error;
  }
}
