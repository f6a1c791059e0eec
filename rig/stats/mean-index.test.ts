import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meanDifference, meanInterval } from './mean-index.js';
import { seededRandom } from './random.js';
import { shuffleTest } from './shuffle-test.js';

/** Ways in which a model's indices may fall, each with its true mean. */
const WORLDS = {
  steady: [0.6, (random) => 0.6 + 0.1 * (random.next() - 0.5)],
  'now and then broken': [0.64, (random) => (random.next() < 0.2 ? 0 : 0.8)],
  'now and then brilliant': [0.28, (random) => (random.next() < 0.2 ? 1 : 0.1)],
  'half broken': [0.45, (random) => (random.next() < 0.5 ? 0 : 0.7 + 0.4 * random.next())],
  'past the best known': [1.2, (random) => 1 + 0.4 * random.next()],
};
const drawn = (random, draw, tasks, draws) =>
  Array.from({ length: tasks }, () => Array.from({ length: draws }, () => draw(random)));

test('the interval of a mean index covers the truth at least 93 times in 100, from two draws up', () => {
  const random = seededRandom('coverage');
  for (const [name, [truth, draw]] of Object.entries(WORLDS)) {
    for (const [tasks, draws] of [
      [1, 2],
      [1, 5],
      [8, 2],
      [8, 5],
      [1, 30],
    ]) {
      const intervals = Array.from({ length: 2000 }, () => meanInterval(drawn(random, draw, tasks, draws)));
      const covered = intervals.filter(({ low, high }) => low <= truth && truth <= high).length / intervals.length;
      assert.ok(covered >= 0.93, `${name}, ${tasks} x ${draws}: ${covered}`);
    }
  }
});

test('the interval is narrow enough to use, has no ceiling, and never goes under 0', () => {
  const random = seededRandom('width');
  const { low, high } = meanInterval(drawn(random, WORLDS.steady[1], 8, 5));
  assert.ok(high - low < 0.08);
  assert.ok(meanInterval(drawn(random, WORLDS['past the best known'][1], 8, 5)).low > 1);
  assert.deepEqual(meanInterval([[0.25]]), { estimate: 0.25, low: 0, high: 1 });
});

test('every task weighs the same, however many draws it has', () => {
  assert.equal(meanInterval([[1], [0, 0, 0]]).estimate, 0.5);
  assert.equal(meanDifference([[1], [0, 0, 0]], [[0.5], [0]], 0.95).estimate, -0.25);
});

test('the shuffle test agrees with counting, and keeps its false alarms under its level', () => {
  // One of the 20 ways to deal six draws puts the three lowest on one side.
  const { lower, higher } = shuffleTest([[0.7, 0.8, 0.9]], [[0.1, 0.2, 0.3]]);
  assert.ok(Math.abs(lower - 1 / 20) < 0.01 && higher === 1);
  assert.deepEqual(shuffleTest([[0.5, 0.5]], [[0.5, 0.5]]), { lower: 1, higher: 1 });
  const random = seededRandom('alarms');
  const [, draw] = WORLDS['half broken'];
  for (const [tasks, draws] of [
    [2, 3],
    [4, 30],
  ]) {
    const tails = Array.from({ length: 200 }, () =>
      shuffleTest(drawn(random, draw, tasks, draws), drawn(random, draw, tasks, draws)),
    );
    assert.ok(tails.filter((tail) => tail.lower <= 0.025).length <= 9, `${tasks} x ${draws}`);
  }
  const many = drawn(random, draw, 4, 30);
  assert.ok(
    shuffleTest(
      many,
      many.map((task) => task.map((index) => index / 2)),
    ).lower < 0.001,
  );
});
