import { type Generator, integerKey, randomNumber, repeat, sizeAt } from './generator.js';

export const sum: Generator = {
  name: 'sum',
  title: 'Long sums',
  generate(level, random) {
    // The first levels lengthen two numbers; the later ones add more of them.
    const count = Math.max(2, sizeAt(level, 1, 200) - 2);
    const digits = Math.min(level, 3 + Math.floor(level / 3));
    const terms = repeat(count, () => randomNumber(digits, random));
    const total = terms.reduce((sofar, term) => sofar + term);
    return { question: `What is ${terms.join(' + ')}?`, placeholder: 'number', key: integerKey(total, terms) };
  },
};
