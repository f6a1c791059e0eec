import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitInlineReasoning } from './inline-reasoning.js';

function split(answer) {
  const { reasoning, visibleText, unclosed } = splitInlineReasoning(answer);
  return [reasoning, visibleText.trim(), unclosed];
}

test('reasoning is found in every dialect', () => {
  for (const answer of [
    '<think>\nWhy.\n</think>\n42',
    '\uFEFF <THINKING>Why.</THINKING>42',
    '<thinking>Why.</think>42',
    '<reasoning>Why.</reasoning>42',
    '<reasoning effort="high">Why.</reasoning>42',
    '<|channel>thought\nWhy.<channel|>42',
    '[THINK]Why.[/THINK]42',
    '◁think▷Why.◁/think▷42',
    '<|channel|>analysis<|message|>Why.<|end|><|start|>assistant<|channel|>final<|message|>42',
    'Why.</think>42',
    'Why.<|start|>assistant<|channel|>final<|message|>42',
  ]) {
    assert.deepEqual(split(answer), ['Why.', '42', false], answer);
  }
});

test('reasoning that never closes leaves nothing visible after it', () => {
  assert.deepEqual(split('<think>So 42'), ['So 42', '', true]);
  assert.deepEqual(split('41\n<think>Or "</think>" 42'), ['Or "</think>" 42', '41', true]);
});

test('the visible spans are offsets into the answer', () => {
  const { reasoning, visible } = splitInlineReasoning('<think>a</think>X\n<think>b</think>Y');
  assert.equal(reasoning, 'a\n\nb');
  assert.deepEqual(visible, [
    { start: 16, end: 18 },
    { start: 34, end: 35 },
  ]);
});

test('a tag that is quoted, talked about or part of code is not reasoning', () => {
  for (const answer of [
    'Strip `<think>` and `</think>` first.',
    'The <think> tag and the </think> tag are gone.',
    '```diff\n+ // ends at </think>\n```',
    '```xml\n<reasoning>\nkept\n</reasoning>\n```',
    '<html><body>\n<think>\n</think></body></html>',
  ]) {
    assert.deepEqual(split(answer), ['', answer, false], answer);
  }
});

test('talk of the closing tag does not end the reasoning', () => {
  assert.deepEqual(split('<think>I end with </think> and stop.</think>42'), [
    'I end with </think> and stop.',
    '42',
    false,
  ]);
  assert.deepEqual(split("<think>Let's go.</think>It's 42"), ["Let's go.", "It's 42", false]);
  assert.deepEqual(split('<think>Why. </think> yes'), ['Why.', 'yes', false]);
});

test('a closing tag that leaks after the answer takes nothing from it', () => {
  assert.deepEqual(split('<think>Why.</think>42\n</think>'), ['Why.', '42\n</think>', false]);
});

test('stray quotation marks on either side of a tag do not quote it', () => {
  for (const [thought, answer] of [
    ["The balls' spin is fine.", "Here is the balls' page."],
    ['Draw a 5" pipe.', 'It is 5" wide.'],
    ['Use a ` here.', 'Save it as `sim.html`.'],
    ['The "best', 'A "simple" page.'],
  ]) {
    assert.deepEqual(split(`<think>${thought}</think>${answer}`), [thought, answer, false]);
  }
});

test('reasoning that never closes may open after a sentence or a special token', () => {
  assert.deepEqual(split('Sure. <think>So 42'), ['So 42', 'Sure.', true]);
  assert.deepEqual(split('<|im_start|>assistant<think>So 42'), ['So 42', '<|im_start|>assistant', true]);
});

test('a code block that the reasoning leaves open does not hide its closing tag', () => {
  for (const answer of ['No file.', '```js\ngo();\n```']) {
    assert.deepEqual(split(`\`\`\`js\ndraft();\nDone.</think>${answer}`), ['```js\ndraft();\nDone.', answer, false]);
  }
});
