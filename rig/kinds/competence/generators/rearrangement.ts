import type { Random } from '../../../stats/random.js';
import { type Item, repeat, sizeAt } from './generator.js';

// With no vowels, a string cannot be mistaken for a word of the sentence around it.
const CONSONANTS = [...'bcdfghjklmnpqrstvwxz'];

/** Swaps the first two neighbours that differ. */
function withOneSwap(letters: string): string {
  return letters.replace(/(.)(?!\1)(.)/, '$2$1');
}

/** An item that asks for a string's letters in another order. Repeating the string is never the answer. */
export function rearrangement(
  level: number,
  random: Random,
  rearrange: (letters: string[]) => string[],
  ask: (text: string) => string,
): Item {
  for (;;) {
    const letters = repeat(sizeAt(level, 2, 1200), () => random.pick(CONSONANTS));
    const text = letters.join('');
    const right = rearrange(letters).join('');
    if (right === text) continue;
    const key: Item['key'] = { form: 'letters', given: [text], right, nearMiss: withOneSwap(right) };
    return { question: ask(text), placeholder: 'letters', key };
  }
}
