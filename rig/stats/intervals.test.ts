import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pooledPassRate, wilson } from './intervals.js';
import { seededRandom } from './random.js';

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} is not ${expected}`);

/** A Pólya urn: the draws of one task whose rate comes from a Beta distribution with this mean and concentration. */
function drawTask(random, mean, concentration, n) {
  let passed = 0;
  for (let draw = 0; draw < n; draw++) {
    if (random.next() < (mean * concentration + passed) / (concentration + draw)) passed++;
  }
  return { passed, n };
}

test('the Wilson interval matches known values', () => {
  for (const [passed, n, low, high] of [
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ]) {
    near(wilson(passed, n).low, low);
    near(wilson(passed, n).high, high);
  }
});

test('no draws give no interval, and undrawn tasks change nothing', () => {
  const none = { passed: 0, n: 0 };
  assert.equal(wilson(0, 0), null);
  assert.equal(pooledPassRate([none]), null);
  assert.deepEqual(pooledPassRate([{ passed: 3, n: 5 }, none]), wilson(3, 5));
});

test('each task weighs the same, however many draws it kept', () => {
  const tasks = [
    { passed: 9, n: 9 },
    { passed: 0, n: 1 },
  ];
  assert.equal(pooledPassRate(tasks).estimate, 0.5);
});

test('tasks that disagree give a wider interval than tasks that agree', () => {
  const width = (passes) => {
    const { low, high } = pooledPassRate(passes.map((passed) => ({ passed, n: 10 })));
    return high - low;
  };
  assert.ok(width([0, 10, 0, 10, 0, 10]) > 1.5 * width([5, 5, 5, 5, 5, 5]));
});

test('the interval narrows with many tasks, and reaches 1 when all pass', () => {
  const many = pooledPassRate(Array.from({ length: 2000 }, (_, task) => ({ passed: task % 2 ? 5 : 0, n: 5 })));
  assert.ok(Math.abs(many.high - many.low - 2 * 1.96 * Math.sqrt(0.25 / 2000)) < 0.003);
  assert.equal(pooledPassRate(Array(20).fill({ passed: 5, n: 5 })).high, 1);
});

for (const tasks of [2, 3, 10]) {
  test(`the 95% interval covers the truth with ${tasks} tasks of 5 draws`, () => {
    const random = seededRandom(tasks);
    for (const [mean, concentration] of [
      [0.6, 1],
      [0.9, 3],
      [0.97, 10],
    ]) {
      let covered = 0;
      for (let trial = 0; trial < 300; trial++) {
        const { low, high } = pooledPassRate(
          Array.from({ length: tasks }, () => drawTask(random, mean, concentration, 5)),
        );
        if (low <= mean && mean <= high) covered++;
      }
      assert.ok(covered / 300 >= 0.91, `mean ${mean}: covered ${covered} of 300`);
    }
  });
}
