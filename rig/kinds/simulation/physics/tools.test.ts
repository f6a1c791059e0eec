import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seedWords } from './plan.js';
import { physicsTools } from './tools.js';

const toolsFor = (seed) => physicsTools(seedWords(seed));

test('a seed gives the numbers that stored scores rely on, and another seed gives others', () => {
  const drawn = ({ between, pick }) => [between(0, 1), between(5, 15), pick(['a', 'b', 'c'])];
  assert.deepEqual(drawn(toolsFor('one')), [0.689, 5.816, 'b']);
  assert.notDeepEqual(drawn(toolsFor('two')), drawn(toolsFor('one')));
});

test('between fills its range and stays in it', () => {
  const { between } = toolsFor('range');
  const values = Array.from({ length: 2000 }, () => between(-2, 3));
  assert.ok(Math.min(...values) >= -2 && Math.min(...values) < -1.95);
  assert.ok(Math.max(...values) <= 3 && Math.max(...values) > 2.95);
});

test('solve matches a closed form between its steps, in whatever order it is asked', () => {
  // x'' + x = sin 2t from rest.
  const motion = toolsFor('').solve({ x: 0, v: 0 }, ({ x, v }, t) => ({ x: v, v: Math.sin(2 * t) - x }), 0.01);
  for (const t of [7.777, 0, 0.004, 3.2]) {
    assert.ok(Math.abs(motion(t).x - (2 * Math.sin(t) - Math.sin(2 * t)) / 3) < 1e-8, `at ${t}`);
  }
  assert.throws(() => motion(-1), /cannot reach time -1/);
});
