import { type Generator, integerKey, randomNumber, sizeAt } from './generator.js';

export const multiplication: Generator = {
  name: 'multiplication',
  title: 'Long multiplication',
  generate(level, random) {
    const digits = sizeAt(level, 2, 80);
    const left = randomNumber(Math.ceil(digits / 2), random);
    const right = randomNumber(Math.floor(digits / 2), random);
    return {
      question: `What is ${left} * ${right}?`,
      placeholder: 'number',
      key: integerKey(left * right, [left, right]),
    };
  },
};
