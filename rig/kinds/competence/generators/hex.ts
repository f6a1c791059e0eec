import { type Generator, integerKey, randomNumber, sizeAt } from './generator.js';

const inHex = (value: bigint): string => value.toString(16).toUpperCase();

export const hex: Generator = {
  name: 'hex',
  title: 'Hex conversion',
  generate(level, random) {
    // From 10 upwards, no number is written the same in both bases.
    const value = level === 1 ? BigInt(random.int(10, 19)) : randomNumber(sizeAt(level, 1, 70), random);
    if (random.next() < 0.5) {
      return {
        question: `Convert the hexadecimal number 0x${inHex(value)} to decimal.`,
        placeholder: 'decimal number',
        key: integerKey(value, /^\d+$/.test(inHex(value)) ? [BigInt(inHex(value))] : []),
      };
    }
    return {
      question: `Convert the decimal number ${value} to hexadecimal.`,
      placeholder: 'hexadecimal number',
      key: { form: 'hex', given: [String(value)], right: inHex(value), nearMiss: inHex(value + 1n) },
    };
  },
};
