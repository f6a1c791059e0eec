import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inRankOrder, standingsOf } from './ranking.js';

function contender(model, ...tasks) {
  const rows = tasks.map(([passed, judged]) => ({ passed, judged }));
  const rates = rows.filter(({ judged }) => judged > 0).map(({ passed, judged }) => passed / judged);
  return { rows, total: { model, passRate: { estimate: rates.reduce((a, b) => a + b) / rates.length } } };
}

function ranked(...contenders) {
  const all = inRankOrder(contenders);
  return standingsOf(all, all).map(
    ({ total, places }) => `${total.model} ${places && `${places.best}-${places.worst}`}`,
  );
}

test('5 of 5 cannot be told from 2 of 5, but can from 0 of 5', () => {
  assert.deepEqual(ranked(contender('c', [0, 5]), contender('a', [5, 5]), contender('b', [2, 5])), [
    'a 1-2',
    'b 1-3',
    'c 2-3',
  ]);
});

test('enough draws give each model one place', () => {
  assert.deepEqual(ranked(contender('b', [20, 50]), contender('a', [45, 50])), ['a 1-1', 'b 2-2']);
});

test('a model with no result on a task is not ranked, however well it did on the rest', () => {
  assert.deepEqual(ranked(contender('a', [5, 5], [0, 0]), contender('b', [1, 5], [1, 5])), ['b 1-1', 'a null']);
});
