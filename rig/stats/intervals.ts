import { meanRateQuantiles } from './beta-binomial.js';
import { meanRate, sum, type Tally } from './tally.js';

export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;

/** The 95% Wilson interval of one task's pass rate. Null when nothing was drawn. */
export function wilson(passed: number, n: number): Interval | null {
  if (n === 0) return null;
  const squared = Z_95 ** 2;
  const centre = (passed + squared / 2) / (n + squared);
  const half = (Z_95 * Math.sqrt((passed * (n - passed)) / n + squared / 4)) / (n + squared);
  return { estimate: passed / n, low: passed === 0 ? 0 : centre - half, high: passed === n ? 1 : centre + half };
}

/**
 * The mean of the tasks' pass rates, with a 95% hierarchical Beta-Binomial interval: the rate to expect on tasks like
 * these. Tasks without draws are left out. One task says nothing about how tasks vary, and gets its Wilson interval.
 */
export function pooledPassRate(tasks: readonly Tally[]): Interval | null {
  const drawn = tasks.filter((task) => task.n > 0);
  // With one draw a task the model is a plain binomial, whatever the tasks' spread.
  if (drawn.length <= 1 || drawn.every((task) => task.n === 1)) {
    return wilson(sum(drawn.map((task) => task.passed)), sum(drawn.map((task) => task.n)));
  }
  const estimate = meanRate(drawn);
  const quantile = meanRateQuantiles(drawn);
  return { estimate, low: Math.min(estimate, quantile(0.025)), high: Math.max(estimate, quantile(0.975)) };
}
