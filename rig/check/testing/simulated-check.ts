import { CHOICE_QUESTIONS } from '../../kinds/competence/choices.js';
import { GENERATOR_NAMES } from '../../kinds/competence/generators/generators.js';
import type { Random } from '../../stats/random.js';
import { allocate } from '../decide/allocate.js';
import { type Decision, decide } from '../decide/decide.js';
import { type Choices, type Observations, type Stratum, tallyAnswers, tallyChoices } from '../decide/observations.js';
import { chooseLevels, nextPilotRound, type PilotTally } from '../decide/pilot.js';
import { DEFAULTS, PILOT_ROUNDS } from '../sizes.js';
import { answerItem, choose, type SimulatedModel } from './simulated-model.js';

interface Size {
  items: number;
  choices: number;
}

export function simulatePilot(model: SimulatedModel, random: Random): Stratum[] {
  const each = DEFAULTS.pilotItems / PILOT_ROUNDS / GENERATOR_NAMES.length;
  const tallies: PilotTally[] = [];
  for (let round = 0; round < PILOT_ROUNDS; round++) {
    for (const stratum of nextPilotRound(GENERATOR_NAMES, tallies, each)) {
      tallies.push({ ...stratum, answered: 1, right: Number(answerItem(model, stratum, random).outcome === 'right') });
    }
  }
  return chooseLevels(GENERATOR_NAMES, tallies);
}

export function simulateChoices(model: SimulatedModel, each: number, random: Random): Choices[] {
  return Object.keys(CHOICE_QUESTIONS).map((question) =>
    tallyChoices(
      question,
      Array.from({ length: each }, () => choose(model, question, random)),
    ),
  );
}

export function simulateRun(model: SimulatedModel, strata: Stratum[], size: Size, random: Random): Observations {
  const answers = allocate(strata, size.items).map((stratum) => answerItem(model, stratum, random));
  return {
    planned: size.items,
    tallies: tallyAnswers(strata, answers),
    choices: simulateChoices(model, size.choices, random),
  };
}

/** Runs a pilot and a baseline of `official`, and returns what checks an endpoint against them. */
export function simulateBaseline(
  official: SimulatedModel,
  random: Random,
  items: { baseline: number; check: number } = { baseline: DEFAULTS.baseline.items, check: DEFAULTS.check.items },
): (endpoint: SimulatedModel) => Decision {
  const strata = simulatePilot(official, random);
  const baseline = simulateRun(official, strata, { items: items.baseline, choices: 0 }, random);
  return (endpoint) =>
    decide(baseline, simulateRun(endpoint, strata, { items: items.check, choices: 0 }, random), DEFAULTS.maxTokens);
}
