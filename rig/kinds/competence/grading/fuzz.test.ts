import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../../stats/random.js';
import { readChoice } from '../choices.js';
import { GENERATORS } from '../generators/generators.js';
import { grade } from './grade.js';

const fullWidth = (text) =>
  text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));

const DECORATIONS = [
  (value) => value,
  (value) => `**${value}**`,
  (value) => `\`${value}\``,
  (value) => `"${value}"`,
  (value) => `$\\boxed{${value}}$`,
  (value) => `\\(\\boxed{\\text{${value}}}\\)`,
  fullWidth,
];
const LABELS = ['Answer: ', '**Answer:** ', 'Final answer: ', '## Answer\n', 'ANSWER:\n\n', '答案：'];
const ENDINGS = ['', '.', '\n', '\r\n\r\n', '<|im_end|>', '\n\nHope this helps!'];
const SCRAPS = [
  'Answer:',
  '\\boxed{',
  '}',
  '(',
  ')',
  '\n',
  ' ',
  ',',
  '.',
  '-',
  '*',
  '_',
  'or',
  '0x',
  '12',
  '壹',
  '万',
  '<think>',
  '\ud800',
  '\\text{',
  'b',
  'F',
];

function* randomItems(count) {
  const random = seededRandom('grader fuzz');
  for (let trial = 0; trial < count; trial++) {
    const { question, key } = random.pick(GENERATORS).generate(random.int(1, 14), random);
    const say = (value) => random.pick(LABELS) + random.pick(DECORATIONS)(value);
    yield { question, key, random, say };
  }
}

test('decoration and working change no grade', () => {
  for (const { question, key, random, say } of randomItems(1500)) {
    const working = (decoy) =>
      random.pick(['', `<think>\n${say(decoy)}\n</think>\n`, `${question}\nI first got ${decoy}, so I checked.\n`]);
    const right = working(key.nearMiss) + say(key.right) + random.pick(ENDINGS);
    const wrong = working(key.right) + say(key.nearMiss) + random.pick(ENDINGS);
    assert.ok(grade(right, key).right, right);
    assert.ok(!grade(wrong, key).right, wrong);
  }
});

test('a right value among guesses is wrong, wherever it stands', () => {
  for (const { key, random } of randomItems(1000)) {
    const guesses = random.shuffle([key.right, key.nearMiss]).map(random.pick(DECORATIONS));
    const between =
      key.form === 'text' ? ['\nAnswer: '] : [' or ', ', ', '; ', ' / ', '\n', '\nAnswer: ', '\n\nor\n\n'];
    const answer = random.pick(LABELS) + guesses.join(random.pick(between));
    assert.ok(!grade(answer, key).right, answer);
  }
});

test('scraps of markup never throw and are never right', () => {
  for (const { key, random } of randomItems(600)) {
    const answer = Array.from({ length: random.int(0, 60) }, () => random.pick(SCRAPS)).join('');
    readChoice(answer);
    if (key.right.length > 4) assert.ok(!grade(answer, key).right, answer);
  }
});

test('a long loop of any scrap is graded without stalling', { timeout: 120_000 }, () => {
  const keys = new Map([...randomItems(100)].map(({ key }) => [key.form, { ...key, right: 'none' }]));
  for (const scrap of [...SCRAPS, '1 is ', '(1) ', 'b ', '1,000', 'Answer: 1\n']) {
    for (const key of keys.values()) assert.equal(grade(scrap.repeat(10_000), key).right, false);
  }
});
