import type { Random } from '../../../stats/random.js';
import type { TextRule } from '../rubric.js';
import { describeRule } from '../text-rules.js';
import { type Generator, sizeAt } from './generator.js';
import { VOCABULARY } from './vocabulary.js';

function positionRules(words: string[]): TextRule[] {
  return words.flatMap((word, index): TextRule[] => [
    { rule: 'starts', position: index + 1, letter: word.slice(0, 1) },
    { rule: 'ends', position: index + 1, letter: word.slice(-1) },
    { rule: 'length', position: index + 1, count: word.length },
  ]);
}

/** Rules are read off a line that exists, so they can always be met. */
function rulesMetBy(words: string[], level: number, banned: string, random: Random): TextRule[] {
  const letters = [...words.join('')];
  const counted = random.pick(letters);
  const fromLevel: [number, TextRule][] = [
    [1, { rule: 'includes', word: random.pick(words) }],
    [1, { rule: 'avoids', letter: banned }],
    [3, { rule: 'words', count: words.length }],
    [6, { rule: 'distinct' }],
    [10, { rule: 'letters', count: letters.length }],
    [14, { rule: 'occurs', letter: counted, count: letters.filter((letter) => letter === counted).length }],
  ];
  const positional = level < 4 ? 0 : sizeAt(level, 1, 200) - 3;
  return [
    ...fromLevel.filter(([first]) => level >= first).map(([, rule]) => rule),
    ...random.shuffle(positionRules(words)).slice(0, positional),
  ];
}

export const constrainedText: Generator = {
  name: 'constrained-text',
  title: 'Text that meets several rules',
  generate(level, random) {
    const banned = random.pick([...(level === 1 ? 'jqxz' : 'bcfgmpuw')]);
    const allowed = VOCABULARY.filter((word) => !word.includes(banned));
    const words = random.shuffle(allowed).slice(0, sizeAt(level, 2, 90));
    const rules = rulesMetBy(words, level, banned, random);
    const right = words.join(' ');
    return {
      question: [
        'Write one line of words that meets every rule. It need not make sense.',
        ...rules.map((rule) => `- ${describeRule(rule)}`),
      ].join('\n'),
      placeholder: 'line',
      key: { form: 'text', rules, right, nearMiss: right.slice(0, -1) + banned },
    };
  },
};
