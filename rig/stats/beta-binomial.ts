// The model: a task's pass rate comes from a Beta distribution with mean `rate` and concentration `d`, and its draws
// are binomial. `rate` and the correlation between two draws of one task, 1 / (1 + d), both have uniform priors.
import { logGamma } from './distributions.js';
import { sum, type Tally } from './tally.js';

const CELLS = 32;
const MAX_ZOOMS = 8;
/** A cell this many log units under the best one holds no mass worth keeping. */
const NEGLIGIBLE = 9;
const CONCENTRATIONS = Array.from({ length: 40 }, (_, step) => Math.exp(-4 + 0.3 * step));

/** Each distinct count, with the number of tasks that have it. */
type Histogram = [count: number, tasks: number][];

function histogram(counts: number[]): Histogram {
  const tasks = new Map<number, number>();
  for (const count of counts) if (count > 0) tasks.set(count, (tasks.get(count) ?? 0) + 1);
  return [...tasks].sort(([a], [b]) => a - b);
}

/** The log of x (x + 1) ... (x + count - 1), summed over the tasks. */
function logRising(x: number, counts: Histogram): number {
  let total = 0;
  let logProduct = 0;
  let reached = 0;
  for (const [count, tasks] of counts) {
    logProduct += count === reached + 1 ? Math.log(x + reached) : logGamma(x + count) - logGamma(x + reached);
    reached = count;
    total += tasks * logProduct;
  }
  return total;
}

function logPosterior(tasks: readonly Tally[]): (rate: number) => number {
  const passes = histogram(tasks.map((task) => task.passed));
  const failures = histogram(tasks.map((task) => task.n - task.passed));
  const draws = histogram(tasks.map((task) => task.n));
  const grid = CONCENTRATIONS.map((d) => ({ d, fixed: Math.log(d / (1 + d) ** 2) - logRising(d, draws) }));
  return (rate) => {
    const terms = grid.map(({ d, fixed }) => fixed + logRising(d * rate, passes) + logRising(d * (1 - rate), failures));
    const best = Math.max(...terms);
    return best + Math.log(sum(terms.map((term) => Math.exp(term - best))));
  };
}

/** The posterior quantile function of the mean pass rate, on a grid that closes in on where the mass lies. */
export function meanRateQuantiles(tasks: readonly Tally[]): (p: number) => number {
  const logDensity = logPosterior(tasks);
  let start = 0;
  let width = 1 / CELLS;
  for (let zoom = 0; ; zoom++) {
    const logs = Array.from({ length: CELLS }, (_, cell) => logDensity(start + (cell + 0.5) * width));
    const best = Math.max(...logs);
    const matters = (log: number): boolean => log > best - NEGLIGIBLE;
    const first = Math.max(0, logs.findIndex(matters) - 1);
    const end = Math.min(CELLS, logs.findLastIndex(matters) + 2);
    if (end - first > CELLS * 0.6 || zoom === MAX_ZOOMS) {
      const masses = logs.map((log) => Math.exp(log - best));
      return (p) => start + width * cellsHolding(masses, p);
    }
    start += first * width;
    width *= (end - first) / CELLS;
  }
}

/** How many cells, from the left, hold the share `p` of the mass. */
function cellsHolding(masses: number[], p: number): number {
  let wanted = p * sum(masses);
  for (const [cell, mass] of masses.entries()) {
    if (wanted <= mass) return cell + wanted / mass;
    wanted -= mass;
  }
  return masses.length;
}
