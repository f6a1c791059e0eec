import assert from 'node:assert/strict';
import { test } from 'node:test';
import { smallestDetectableDrop } from '../../stats/power.js';
import { share, simulate } from '../testing/simulate.js';
import {
  allAt,
  allOrNothing,
  downByLogits,
  marginInFewTasks,
  marginInLogits,
  marginSpread,
  mixed,
  oneAreaDown,
  unchanged,
  world,
} from '../testing/worlds.js';

const USUAL = { tasks: 20, draws: 5 };
const rateOf = (verdict, truth, trials) => share(simulate(truth, trials, 'test'), (one) => one.verdict === verdict);

for (const design of [USUAL, { tasks: 3, draws: 5 }, { ...USUAL, areas: 10 }]) {
  test(`an unchanged model is called worse at most 5% of the time: ${JSON.stringify(design)}`, () => {
    assert.ok(rateOf('worse', world(design, mixed, unchanged), 500) <= 0.05);
  });
}

for (const [name, truth] of Object.entries({
  'mixed tasks': world(USUAL, mixed, marginInLogits),
  'a drop in a few tasks': world(USUAL, mixed, marginInFewTasks),
  'tasks near 100%': world({ tasks: 10, draws: 5 }, allAt(0.99), marginSpread),
  'all-or-nothing tasks': world({ tasks: 10, draws: 5 }, allOrNothing, marginSpread),
  'one task': world({ tasks: 1, draws: 30 }, mixed, marginInLogits),
  'one draw a task': world({ tasks: 30, draws: 1 }, mixed, marginInLogits),
  'unequal draws': world({ tasks: 10, draws: 8, unequal: true }, mixed, marginInLogits),
})) {
  test(`a drop equal to the margin is called not worse at most 5% of the time: ${name}`, () => {
    assert.ok(rateOf('not_worse', truth, 500) <= 0.05);
  });
}

test('a drop of one logit is caught at least 80% of the time at 20 tasks of 5 draws', () => {
  assert.ok(rateOf('worse', world({ ...USUAL, areas: 4 }, mixed, downByLogits(1)), 500) >= 0.8);
});

test('a large drop in one risk area is caught where the overall test misses it', () => {
  const change = oneAreaDown(4, 3, 1);
  assert.ok(rateOf('worse', world(USUAL, mixed, change), 200) <= 0.1);
  assert.ok(rateOf('worse', world({ ...USUAL, areas: 4 }, mixed, change), 200) >= 0.8);
});

test('the smallest detectable drop is caught about 80% of the time', () => {
  const drop = smallestDetectableDrop(10, 5);
  const truth = world({ tasks: 10, draws: 5 }, allAt(0.5 + drop / 2), (rates) => rates.map((rate) => rate - drop));
  assert.ok(Math.abs(rateOf('worse', truth, 500) - 0.8) < 0.06);
  assert.equal(smallestDetectableDrop(1, 3), null);
});
