import type { Random } from '../../../stats/random.js';
import type { AnswerKey } from '../rubric.js';

/** The dial runs from 1, for a model of a hundred million parameters, to this, past the best of today. */
export const TOP_LEVEL = 24;

export interface Item {
  question: string;
  /** How the answer should be written, as in "Answer: <number>". */
  placeholder: string;
  key: AnswerKey;
}

/** Baselines rest on what a level means. Change a generator's output only together with `ITEMS_VERSION`. */
export interface Generator {
  name: string;
  title: string;
  generate(level: number, random: Random): Item;
}

/** A size that goes from `easiest` to `hardest` by a constant factor, and by at least one for each level. */
export function sizeAt(level: number, easiest: number, hardest: number): number {
  const geometric = easiest * (hardest / easiest) ** ((level - 1) / (TOP_LEVEL - 1));
  return Math.max(easiest + level - 1, Math.round(geometric));
}

export function repeat<Value>(times: number, make: () => Value): Value[] {
  return Array.from({ length: times }, make);
}

/** A number of exactly `digits` digits. It never starts with 0 or 1, so no product equals one of its factors. */
export function randomNumber(digits: number, random: Random): bigint {
  return BigInt([random.int(2, 9), ...repeat(digits - 1, () => random.int(0, 9))].join(''));
}

export function integerKey(answer: bigint, given: bigint[]): AnswerKey {
  return { form: 'integer', given: given.map(String), right: String(answer), nearMiss: String(answer + 1n) };
}
