import type { Generator } from './generator.js';
import { rearrangement } from './rearrangement.js';

export const sorting: Generator = {
  name: 'sorting',
  title: 'Sorting a string',
  generate: (level, random) =>
    rearrangement(
      level,
      random,
      (letters) => letters.toSorted(),
      (text) => `Sort the letters of "${text}" into alphabetical order. Keep every repeat.`,
    ),
};
