import { TOP_LEVEL } from '../../kinds/competence/generators/generator.js';
import type { Stratum, Tally } from './observations.js';

/** Mostly right, so that there is room to fall, and often enough wrong that a slightly worse model fails more. */
const TARGET = 0.8;
const SECOND_LEVEL_RANGE = { low: 0.6, high: 0.93 };
/** A kind whose easiest level is passed less often than this cannot show a fall. */
const USELESS_BELOW = 0.2;
/** Items far above a model's reach cost the most tokens and teach the least, so the pilot climbs towards them. */
const LONGEST_CLIMB = 11;

const LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);
const LUCK = 0.02;

export type PilotTally = Pick<Tally, 'generator' | 'level' | 'answered' | 'right'>;

/** One way in which accuracy might fall with the level. `crossing` is where it passes the target, on the dial or off. */
interface Curve {
  crossing: number;
  slope: number;
  ceiling: number;
}

function rateAt({ crossing, slope, ceiling }: Curve, level: number): number {
  const oddsAtTarget = (TARGET - LUCK) / (ceiling - TARGET);
  return LUCK + (ceiling - LUCK) / (1 + Math.exp(slope * (level - crossing)) / oddsAtTarget);
}

// In order of crossing. The lower ceiling is a model that slips now and then even on easy items.
const CURVES: Curve[] = Array.from({ length: 2 * (TOP_LEVEL + 12) }, (_, step) => step / 2 - 5).flatMap((crossing) =>
  [0.2, 0.4, 0.8, 1.6, 3.2].flatMap((slope) => [0.99, 0.9].map((ceiling) => ({ crossing, slope, ceiling }))),
);

/** For each level, the accuracy on every curve. */
const RATES = LEVELS.map((level) => Float64Array.from(CURVES, (curve) => rateAt(curve, level)));

function weightedSum(weights: Float64Array, values: Float64Array): number {
  let sum = 0;
  for (let curve = 0; curve < weights.length; curve++) sum += (weights[curve] ?? 0) * (values[curve] ?? 0);
  return sum;
}

/** Bayes' rule for one answer. */
function update(weights: Float64Array, rates: Float64Array, right: boolean): void {
  const expected = weightedSum(weights, rates);
  for (let curve = 0; curve < weights.length; curve++) {
    const rate = rates[curve] ?? 0;
    weights[curve] = (weights[curve] ?? 0) * (right ? rate / expected : (1 - rate) / (1 - expected));
  }
}

/** How much the answers so far believe each curve. The weights add up to 1. */
function posterior(tallies: readonly PilotTally[], generator: string): Float64Array {
  const weights = new Float64Array(CURVES.length).fill(1 / CURVES.length);
  for (const tally of tallies) {
    const rates = RATES[tally.level - 1];
    if (tally.generator !== generator || !rates) continue;
    for (let answer = 0; answer < tally.answered; answer++) update(weights, rates, answer < tally.right);
  }
  return weights;
}

function crossingAt(weights: Float64Array, quantile: number): number {
  let passed = 0;
  const index = weights.findIndex((weight) => {
    passed += weight;
    return passed >= quantile;
  });
  return Math.min(TOP_LEVEL, Math.max(1, Math.round(CURVES[index]?.crossing ?? TOP_LEVEL)));
}

/** The next round's items: spread over where each kind's target may still lie, so the rounds close in on it. */
export function nextPilotRound(generators: readonly string[], tallies: readonly PilotTally[], each: number): Stratum[] {
  return generators.flatMap((generator) => {
    const weights = posterior(tallies, generator);
    const passed = tallies.filter((tally) => tally.generator === generator && tally.right > 0);
    const highest = Math.max(0, ...passed.map(({ level }) => level)) + LONGEST_CLIMB;
    const levels = Array.from({ length: each }, (_, index) => crossingAt(weights, (index + 0.5) / each));
    return levels.map((level) => ({ generator, level: Math.min(level, highest) }));
  });
}

function bestLevels(tallies: readonly PilotTally[], generator: string): Stratum[] {
  const weights = posterior(tallies, generator);
  const expected = RATES.map((rates, index) => ({ level: index + 1, rate: weightedSum(weights, rates) }));
  if ((expected[0]?.rate ?? 0) < USELESS_BELOW) return [];
  return expected
    .sort((a, b) => Math.abs(a.rate - TARGET) - Math.abs(b.rate - TARGET))
    .slice(0, 2)
    .filter(({ rate }, rank) => rank === 0 || (rate > SECOND_LEVEL_RANGE.low && rate < SECOND_LEVEL_RANGE.high))
    .sort((a, b) => a.level - b.level)
    .map(({ level }) => ({ generator, level }));
}

/**
 * One or two levels for each kind that the model can do at all. If it can do none, every kind at its easiest level,
 * where length can still be compared.
 */
export function chooseLevels(generators: readonly string[], tallies: readonly PilotTally[]): Stratum[] {
  const chosen = generators.flatMap((generator) => bestLevels(tallies, generator));
  return chosen.length > 0 ? chosen : generators.map((generator) => ({ generator, level: 1 }));
}
