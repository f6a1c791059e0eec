import { chineseNumerals } from './chinese-numerals.js';
import { constrainedText } from './constrained-text.js';
import { dates } from './dates.js';
import type { Generator } from './generator.js';
import { hex } from './hex.js';
import { letterCount } from './letter-count.js';
import { multiplication } from './multiplication.js';
import { reversal } from './reversal.js';
import { sorting } from './sorting.js';
import { sum } from './sum.js';

export const GENERATORS: readonly Generator[] = [
  multiplication,
  sum,
  letterCount,
  reversal,
  sorting,
  hex,
  dates,
  chineseNumerals,
  constrainedText,
];

export const GENERATOR_NAMES: string[] = GENERATORS.map(({ name }) => name);

export function findGenerator(name: string): Generator | undefined {
  return GENERATORS.find((generator) => generator.name === name);
}
