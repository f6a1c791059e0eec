import { meanRateQuantiles } from './beta-binomial.js';
import { effectiveDraws, meanRate, type Tally } from './tally.js';

export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;

function wilsonAround(rate: number, n: number): Interval {
  const pull = Z_95 ** 2 / n;
  const centre = (rate + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * rate * (1 - rate) + pull ** 2 / 4) / (1 + pull);
  return { estimate: rate, low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}

/** The 95% Wilson interval of one task's pass rate. Null when nothing was drawn. */
export function wilson(passed: number, n: number): Interval | null {
  return n === 0 ? null : wilsonAround(passed / n, n);
}

/**
 * The mean of the tasks' pass rates, with a 95% hierarchical Beta-Binomial interval: the rate to expect on tasks like
 * these. Tasks without draws are left out. One task says nothing about how tasks vary, and gets its Wilson interval.
 */
export function pooledPassRate(tasks: readonly Tally[]): Interval | null {
  const drawn = tasks.filter((task) => task.n > 0);
  if (drawn.length === 0) return null;
  const estimate = meanRate(drawn);
  const binomial = wilsonAround(estimate, effectiveDraws(drawn));
  // With one draw a task the model is a plain binomial, whatever the tasks' spread.
  if (drawn.length === 1 || drawn.every((task) => task.n === 1)) return binomial;
  // The uniform prior pulls a handful of draws away from 0 and 1. Differing tasks can only add doubt, so never
  // claim less than the binomial does.
  const quantile = meanRateQuantiles(drawn);
  return { estimate, low: Math.min(binomial.low, quantile(0.025)), high: Math.max(binomial.high, quantile(0.975)) };
}
