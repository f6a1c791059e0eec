import { logChoose } from './distributions.js';
import { type Pair, sum } from './tally.js';

/** Dropping chances this small keeps the work near the square root of the number of draws. */
const NEGLIGIBLE = 1e-18;

/** The chance of each count from `first` up. */
interface Distribution {
  first: number;
  chances: number[];
}

function trimmed({ first, chances }: Distribution): Distribution {
  const matters = (chance: number): boolean => chance > NEGLIGIBLE;
  const start = chances.findIndex(matters);
  return { first: first + start, chances: chances.slice(start, chances.findLastIndex(matters) + 1) };
}

/** How many of a task's passes fall to the candidate when its draws are dealt to the two sides at random. */
function hypergeometric({ baseline, candidate }: Pair): Distribution {
  const passes = baseline.passed + candidate.passed;
  const first = Math.max(0, passes - baseline.n);
  const all = logChoose(baseline.n + candidate.n, passes);
  const chances = Array.from({ length: Math.min(passes, candidate.n) - first + 1 }, (_, step) =>
    Math.exp(logChoose(candidate.n, first + step) + logChoose(baseline.n, passes - first - step) - all),
  );
  return trimmed({ first, chances });
}

function convolve(a: Distribution, b: Distribution): Distribution {
  const chances = new Array<number>(a.chances.length + b.chances.length - 1).fill(0);
  a.chances.forEach((left, i) => {
    b.chances.forEach((right, j) => {
      chances[i + j] = (chances[i + j] ?? 0) + left * right;
    });
  });
  return trimmed({ first: a.first + b.first, chances });
}

/**
 * One-sided p-values from permuting the labels within each task, over every permutation: `lower` that the candidate
 * passes less often than the baseline, `higher` that it passes more often. With one task this is Fisher's exact test.
 */
export function exactTest(pairs: readonly Pair[]): { lower: number; higher: number } {
  const { first, chances } = pairs.map(hypergeometric).reduce(convolve, { first: 0, chances: [1] });
  const observed = sum(pairs.map((pair) => pair.candidate.passed)) - first;
  const total = sum(chances);
  return {
    lower: sum(chances.filter((_, count) => count <= observed)) / total,
    higher: sum(chances.filter((_, count) => count >= observed)) / total,
  };
}

/** The `lower` p-value had as many passes as possible fallen to the baseline. */
export function smallestP(pairs: readonly Pair[]): number {
  const logChances = pairs.map(({ baseline, candidate }) => {
    const passes = baseline.passed + candidate.passed;
    const taken = Math.min(passes, baseline.n);
    return (
      logChoose(baseline.n, taken) +
      logChoose(candidate.n, passes - taken) -
      logChoose(baseline.n + candidate.n, passes)
    );
  });
  return Math.exp(sum(logChances));
}
