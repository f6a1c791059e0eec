import { CHOICE_QUESTIONS } from '../../kinds/competence/choices.js';
import { GENERATOR_NAMES } from '../../kinds/competence/generators/generators.js';
import type { Random } from '../../stats/random.js';
import type { Answer, Stratum } from '../decide/observations.js';
import { DEFAULTS } from '../sizes.js';

/** A model reduced to what a check can see of it. */
export interface SimulatedModel {
  /** The log-odds of a right answer, if it is not cut off. */
  logit(stratum: Stratum): number;
  /** The logarithm of one answer's output tokens. */
  logTokens(stratum: Stratum, random: Random): number;
  /** For each open question, the log-odds of each option. */
  preferences: Map<string, number[]>;
}

export interface Traits {
  /** The standard deviation of log length within one kind and level. */
  lengthSpread: number;
  /** Share of answers that run on to the token limit. */
  loops?: number;
  /** The same accuracy at every level, in place of one that falls. */
  flatAccuracy?: number;
}

const OPTIONS = 30;

/** Each kind gets its own skill, steepness, rate of slips and length. Some skills lie off either end of the dial. */
export function randomModel(random: Random, { lengthSpread, loops = 0, flatAccuracy }: Traits): SimulatedModel {
  const uniform = (low: number, high: number): number => low + (high - low) * random.next();
  const ability = uniform(5, 20);
  const kinds = new Map(
    GENERATOR_NAMES.map((name) => [
      name,
      {
        skill: random.normal(ability, 4),
        slope: uniform(0.3, 1.5),
        ceiling: uniform(0.93, 1),
        tokens: uniform(200, 900),
      },
    ]),
  );
  const kindOf = ({ generator }: Stratum) => kinds.get(generator) ?? { skill: 0, slope: 1, ceiling: 1, tokens: 1 };
  const sharpness = uniform(1.5, 4);
  return {
    logit(stratum) {
      const { skill, slope, ceiling } = kindOf(stratum);
      const rate = flatAccuracy ?? ceiling / (1 + Math.exp(slope * (stratum.level - skill)));
      return Math.log(rate / (1 - rate));
    },
    logTokens(stratum, draws) {
      if (draws.next() < loops) return Number.POSITIVE_INFINITY;
      return draws.normal(Math.log(kindOf(stratum).tokens) + stratum.level / 40, lengthSpread);
    },
    preferences: new Map(
      Object.keys(CHOICE_QUESTIONS).map((question) => [
        question,
        Array.from({ length: OPTIONS }, () => random.normal(0, sharpness)),
      ]),
    ),
  };
}

export function lessAccurate(model: SimulatedModel, logits: number): SimulatedModel {
  return { ...model, logit: (stratum) => model.logit(stratum) - logits };
}

export function longer(model: SimulatedModel, factor: number): SimulatedModel {
  return { ...model, logTokens: (stratum, random) => model.logTokens(stratum, random) + Math.log(factor) };
}

function withPreferences(model: SimulatedModel, change: (logits: number[]) => number[]): SimulatedModel {
  return {
    ...model,
    preferences: new Map([...model.preferences].map(([question, logits]) => [question, change(logits)])),
  };
}

/** The same model with noise on every logit, as rounding its weights gives. */
export function quantised(model: SimulatedModel, noise: number, random: Random): SimulatedModel {
  return withPreferences(model, (logits) => logits.map((logit) => logit + random.normal(0, noise)));
}

/** Another model, as decided as this one, whose logits have the given correlation with it. */
export function another(model: SimulatedModel, correlation: number, random: Random): SimulatedModel {
  return withPreferences(model, (logits) => {
    const sharpness = Math.hypot(...logits) / Math.sqrt(logits.length);
    return logits.map((logit) => correlation * logit + random.normal(0, sharpness * Math.sqrt(1 - correlation ** 2)));
  });
}

export function answerItem(model: SimulatedModel, stratum: Stratum, random: Random): Answer {
  const tokens = Math.min(DEFAULTS.maxTokens, Math.ceil(Math.exp(model.logTokens(stratum, random))));
  const graded = random.next() < 1 / (1 + Math.exp(-model.logit(stratum))) ? 'right' : 'wrong';
  const outcome = tokens === DEFAULTS.maxTokens ? 'cut_off' : graded;
  return { generator: stratum.generator, level: stratum.level, outcome, tokens, hidden: false };
}

export function choose(model: SimulatedModel, question: string, random: Random): string {
  const weights = (model.preferences.get(question) ?? []).map(Math.exp);
  let left = random.next() * weights.reduce((sum, weight) => sum + weight, 0);
  const option = weights.findIndex((weight) => {
    left -= weight;
    return left <= 0;
  });
  return `option ${option}`;
}
