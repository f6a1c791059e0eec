import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unexpectedScripts } from './scripts.js';

test('formulas, accents and emoji are not an unexpected script', () => {
  assert.deepEqual(unexpectedScripts('Δθ = ω·t, 5 µm, ℏ, 𝑥², Ångström, naïve 🎉 → ✓', 'Simulate it.'), []);
});

test('a script is unexpected unless the prompt uses it', () => {
  assert.deepEqual(unexpectedScripts('สวัสดี and сила', 'Simulate it.'), ['Cyrillic', 'Thai']);
  assert.deepEqual(unexpectedScripts('สวัสดี and сила', 'Смоделируй.'), ['Thai']);
  assert.deepEqual(unexpectedScripts('重力のシミュレーション', 'つくって'), []);
});

test('a rare script and a broken character are both seen', () => {
  assert.deepEqual(unexpectedScripts('ሰላም \uFFFD', 'Simulate it.'), ['another script', 'broken characters']);
});
