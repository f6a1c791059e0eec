import assert from 'node:assert/strict';
import { test } from 'node:test';
import { grade } from './grade.js';
import { plainText } from './plain-text.js';

function expectStated(form, cases) {
  const stated = (answer) => grade(answer, { form, right: '', given: [], nearMiss: '' }).stated.join(' | ');
  assert.deepEqual(Object.fromEntries(Object.keys(cases).map((answer) => [answer, stated(answer)])), cases);
}

test('a date with its year last is read only where it can mean one day', () => {
  expectStated('date', {
    '13/04/2025': '2025-04-13',
    '04/13/2025': '2025-04-13',
    '4.4.2025': '2025-04-04',
    '12/04/2025': '12/04/2025',
    '04/12/2025': '04/12/2025',
    '113/04/2025': '',
    '13/04/20255': '',
  });
});

test('a second day beside a date is a second guess', () => {
  expectStated('date', { '4 or 5 March 2024': '4 | 2024-03-05', '2024-03-05 or 06': '2024-03-05 | 06' });
});

test('numbers below a hundred are read from words', () => {
  expectStated('integer', { nineteen: '19', twenty: '20', 'forty-two': '42', 'ninety nine': '99', thrice: '3' });
});

test('a sum is not its first number', () => {
  expectStated('integer', { 'Answer: 12+3': '12+3 | 3' });
});

test('every traditional form of a financial numeral is read as the simplified one', () => {
  expectStated('numeral', {
    貳佰參拾陸圓正: '贰佰叁拾陆元整',
    貮億叄仟萬圆整: '贰亿叁仟万元整',
    参元整: '叁元整',
    壹佰二十元: '壹佰二十元',
  });
});

test('a label belongs with the line below it, and a box beside "or" is a hedge', () => {
  expectStated('integer', {
    'Answer:\n42\nIt took 3 steps.': '42',
    'The answer is as follows:\n42\nIt took 3 steps.': '42',
    '<answer>42</answer>\nIt took 3 steps.': '42',
    '\\fbox{42}\nIt took 3 steps.': '42',
    '\\boxed{42} or 43': '42 | 43',
  });
});

test('decoration is taken out, and what it decorates stays', () => {
  const cases = {
    '2¹⁰': '2^10',
    '1、2': '1; 2',
    '42<|im_end|>': '42\n',
    '1{,}234,\\!567': '1,234,567',
    '\\text{\\mathbf {42}}': '42',
    '```text\n42\n```': '\n42\n',
    '*forty-two*': 'forty-two',
    '6 * 7 * 2': '6 * 7 * 2',
  };
  assert.deepEqual(Object.keys(cases).map(plainText), Object.values(cases));
});
