import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readChoice } from './choices.js';

test('a choice is read without its case, markup, reasoning or later remarks', () => {
  const answers = [
    'teal',
    '**Teal.**',
    '"Teal"\n\nIt is calm.',
    '<think>Red?</think>\nTeal!',
    'Sure.\nAnswer: Teal',
    'Ｔｅａｌ',
    'Sure! Here is a colour:\n\n**Teal**',
    'Okay!\nTeal',
    'Here is one for you: teal',
  ];
  assert.deepEqual(new Set(answers.map(readChoice)), new Set(['teal']));
});

test('an answer that is all reasoning, or empty, makes no choice', () => {
  assert.deepEqual(['<think>Teal, or', '', '...'].map(readChoice), [null, null, null]);
});
