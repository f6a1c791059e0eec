import { normalCdf } from './distributions.js';
import { meanOfTasks, type Samples } from './mean-index.js';
import { seededRandom } from './random.js';
import { mean, sum } from './tally.js';

const SHUFFLES = 3999;
/** With this many draws on the smaller side, the shuffled differences are as good as normal. */
const MANY_DRAWS = 100;
const ROUNDING = 1e-12;

/** The one-sided p-values that the candidate's mean is lower, and that it is higher. */
export interface Tails {
  lower: number;
  higher: number;
}

interface Pool {
  draws: number[];
  /** How many of them are the candidate's. */
  taken: number;
}

function byNormalCurve(pools: Pool[], seen: number): Tails {
  const variances = pools.map(({ draws, taken }) => {
    const centre = mean(draws);
    const spread = sum(draws.map((draw) => (draw - centre) ** 2)) / (draws.length - 1);
    return spread * (1 / taken + 1 / (draws.length - taken));
  });
  const deviation = Math.sqrt(sum(variances)) / pools.length;
  if (deviation < ROUNDING) return { lower: 1, higher: 1 };
  return { lower: normalCdf(seen / deviation), higher: normalCdf(-seen / deviation) };
}

function byShuffling(pools: Pool[], seen: number): Tails {
  // One fixed seed, so that an audit gets the same p-value.
  const random = seededRandom('shuffle test');
  const totals = pools.map(({ draws }) => sum(draws));
  const shuffledDifference = ({ draws, taken }: Pool, task: number): number => {
    let dealt = 0;
    let wanted = taken;
    for (const [index, draw] of draws.entries()) {
      if (random.next() * (draws.length - index) >= wanted) continue;
      dealt += draw;
      wanted--;
    }
    return dealt / taken - ((totals[task] ?? 0) - dealt) / (draws.length - taken);
  };
  const differences = [seen, ...Array.from({ length: SHUFFLES }, () => mean(pools.map(shuffledDifference)))];
  return {
    lower: differences.filter((difference) => difference <= seen + ROUNDING).length / differences.length,
    higher: differences.filter((difference) => difference >= seen - ROUNDING).length / differences.length,
  };
}

/** Whether two sides differ in their mean, by dealing each task's draws between them afresh. Tasks are in one order. */
export function shuffleTest(baseline: Samples, candidate: Samples): Tails {
  const pools = candidate.map((draws, task) => ({
    draws: [...draws, ...(baseline[task] ?? [])].sort((a, b) => a - b),
    taken: draws.length,
  }));
  const seen = meanOfTasks(candidate) - meanOfTasks(baseline);
  const fewest = Math.min(baseline.flat().length, candidate.flat().length);
  return fewest >= MANY_DRAWS ? byNormalCurve(pools, seen) : byShuffling(pools, seen);
}
