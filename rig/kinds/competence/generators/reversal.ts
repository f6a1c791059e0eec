import type { Generator } from './generator.js';
import { rearrangement } from './rearrangement.js';

export const reversal: Generator = {
  name: 'reversal',
  title: 'Reversing a string',
  generate: (level, random) =>
    rearrangement(
      level,
      random,
      (letters) => letters.toReversed(),
      (text) => `Write the string "${text}" backwards.`,
    ),
};
