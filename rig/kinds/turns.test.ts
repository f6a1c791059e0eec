import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Turns } from './turns.js';

test('jobs start in order, no more at once than allowed, and one that throws gives up its turn', async () => {
  const turns = new Turns(2);
  const started = [];
  let [running, most] = [0, 0];
  const job = (name) => async () => {
    started.push(name);
    most = Math.max(most, ++running);
    await tick();
    running--;
    if (name < 2) throw new Error('broken');
  };
  await Promise.allSettled([0, 1, 2, 3, 4].map((name) => turns.take(job(name))));
  assert.deepEqual([started, most], [[0, 1, 2, 3, 4], 2]);
});
