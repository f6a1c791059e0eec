import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decide } from './decide.js';
import { checkFloor, drawsToBreak } from './floor.js';

const NONE = { passed: 0, n: 0 };

test('a floor of 90% is broken by 15 of 20, which chance gives 4.3% of the time, and not by 16', () => {
  const stateAt = (passed) => checkFloor([{ passed, n: 20 }, NONE], 0.9, 0.05).state;
  assert.deepEqual([15, 16, 18].map(stateAt), ['broken', 'unsettled', 'met']);
  assert.equal(checkFloor([{ passed: 15, n: 20 }], 0.9, 0.043).state, 'unsettled');
});

test('with no result a floor is unsettled, and no number of draws is promised', () => {
  const result = checkFloor([NONE], 0.9, 0.05);
  assert.deepEqual(result, { floor: 0.9, rate: null, state: 'unsettled' });
  assert.equal(drawsToBreak([NONE], 0.9, 0.05), Number.POSITIVE_INFINITY);
});

test('showing that 80% is under 90% takes 79 draws, which the tasks share', () => {
  const drawsFor = (tasks) => drawsToBreak(Array(tasks).fill({ passed: 4, n: 5 }), 0.9, 0.05);
  assert.deepEqual([drawsFor(1), drawsFor(4)], [79, 20]);
});

test('floors share the false-alarm rate, and an area without a floor takes no share', () => {
  const verdictWith = (passed, area) => {
    const count = { passed, n: 20, planned: 20 };
    const terms = { margin: 0.1, floor: 0.9, areas: new Map([['auth', area]]) };
    return decide([{ task: 'login', tags: ['auth'], baseline: count, candidate: count }], terms).verdict;
  };
  assert.equal(verdictWith(15, { margin: 0.5 }), 'worse');
  assert.equal(verdictWith(15, { floor: 0.5 }), 'inconclusive');
  assert.equal(verdictWith(14, { floor: 0.5 }), 'worse');
});
