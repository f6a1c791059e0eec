import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pooledPassRate } from './intervals.js';

const tallies = (text) =>
  text.split(' ').map((tally) => {
    const [passed, n] = tally.split('/').map(Number);
    return { passed, n };
  });

// The expected ends come from integrating the same model on a grid of 2,000 rates by 400 correlations.
test('the pooled interval matches a fine integration of its model', () => {
  for (const [tasks, low, high] of [
    [tallies('0/10 10/10 3/10 9/10'), 0.2085, 0.8256],
    [tallies('1/1 0/8 8/8 2/5 7/7'), 0.3114, 0.9057],
    // The model's high end is 0.7312 here, so the wider Wilson end stands.
    [Array(25).fill(tallies('0/5 5/5 5/5 4/5')).flat(), 0.5698, 0.7385],
  ]) {
    const interval = pooledPassRate(tasks);
    assert.ok(Math.abs(interval.low - low) < 0.003, `${interval.low} is not ${low}`);
    assert.ok(Math.abs(interval.high - high) < 0.003, `${interval.high} is not ${high}`);
  }
});

test('one draw a task gives the Wilson interval', () => {
  const { low, high } = pooledPassRate(tallies('1/1 1/1 1/1 1/1 0/1'));
  assert.deepEqual([low.toFixed(4), high.toFixed(4)], ['0.3755', '0.9638']);
});
