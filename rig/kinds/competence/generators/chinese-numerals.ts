import type { Random } from '../../../stats/random.js';
import { writeNumeral } from '../financial-numeral.js';
import { type Generator, repeat, sizeAt } from './generator.js';

const LONGEST_AMOUNT_LEVEL = 12;

/** Zeros are what makes these numerals hard, so a third of the digits are zeros. */
function randomFen(yuanDigits: number, withFen: boolean, random: Random): number {
  const digit = (): number => (random.next() < 1 / 3 ? 0 : random.int(1, 9));
  const cents = withFen ? repeat(2, digit) : [0, 0];
  return Number([random.int(1, 9), ...repeat(yuanDigits - 1, digit), ...cents].join(''));
}

function inDigits(fen: number): string {
  const cents = fen % 100;
  return `${(fen - cents) / 100}${cents === 0 ? '' : `.${String(cents).padStart(2, '0')}`}`;
}

export const chineseNumerals: Generator = {
  name: 'chinese-numerals',
  title: 'Chinese financial numerals',
  generate(level, random) {
    // One amount is easy for a large model however long it is, so the later levels add several up.
    const single = level <= LONGEST_AMOUNT_LEVEL;
    const amounts = single
      ? [randomFen(level, level >= 5, random)]
      : repeat(sizeAt(2 * (level - LONGEST_AMOUNT_LEVEL), 1, 120), () => randomFen(9, true, random));
    const total = amounts.reduce((sofar, amount) => sofar + amount);
    const given = single ? [] : amounts.map(writeNumeral);
    return {
      question: single
        ? `Write ${inDigits(total)} yuan in Chinese financial numerals (人民币大写).`
        : `Add up these amounts, and write the total in Chinese financial numerals (人民币大写).\n${given.join('\n')}`,
      placeholder: 'amount in financial numerals',
      key: { form: 'numeral', given, right: writeNumeral(total), nearMiss: writeNumeral(total + 100) },
    };
  },
};
