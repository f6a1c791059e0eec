import type { Random } from '../../../stats/random.js';
import { type Generator, integerKey, repeat, sizeAt } from './generator.js';

const CONSONANTS = [...'bdlmnrst'];
const VOWELS = [...'aeio'];

function nonsenseWords(syllables: number, random: Random): string {
  const words: string[] = [];
  for (let left = syllables; left > 0; ) {
    const length = Math.min(left, random.int(2, 5));
    words.push(repeat(length, () => random.pick(CONSONANTS) + random.pick(VOWELS)).join(''));
    left -= length;
  }
  return words.join(' ');
}

export const letterCount: Generator = {
  name: 'letter-count',
  title: 'Counting letters',
  generate(level, random) {
    const text = nonsenseWords(sizeAt(level, 2, 1500), random);
    const letter = random.pick([...text.replaceAll(' ', '')]);
    const count = [...text].filter((character) => character === letter).length;
    return {
      question: `How many times does the letter "${letter}" appear in "${text}"?`,
      placeholder: 'number',
      key: integerKey(BigInt(count), []),
    };
  },
};
