import { testAccuracy } from './decide/accuracy.js';
import { allocate } from './decide/allocate.js';
import { pairUp, sameStratum, type Tally, total } from './decide/observations.js';
import type { BaselineContent } from './findings.js';
import { DEFAULTS } from './sizes.js';

export interface BaselineSummary {
  answered: number;
  right: number;
  hiddenReasoning: number;
  /** Answers that came with a count of output tokens. */
  counted: number;
  choices: number;
  /** The chance that a check of the default size catches a one-logit drop. */
  power: number;
}

/** The geometric mean, as the length test uses. */
export function typicalTokens({ tokens }: Tally): number | null {
  return tokens.length > 0 ? Math.round(Math.exp(total(tokens, Math.log) / tokens.length)) : null;
}

export function summariseBaseline({ tallies, choices }: BaselineContent): BaselineSummary {
  const asked = allocate(tallies, DEFAULTS.check.items);
  const check = tallies.map((tally) => ({
    ...tally,
    right: 0,
    answered: asked.filter((item) => sameStratum(item, tally)).length,
  }));
  return {
    answered: total(tallies, ({ answered }) => answered),
    right: total(tallies, ({ right }) => right),
    hiddenReasoning: total(tallies, ({ hidden }) => hidden),
    counted: total(tallies, ({ tokens }) => tokens.length),
    choices: total(choices, ({ counts }) => total(counts, ([, count]) => count)),
    power: testAccuracy(pairUp(tallies, check)).power,
  };
}
