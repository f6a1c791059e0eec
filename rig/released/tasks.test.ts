import assert from 'node:assert/strict';
import { test } from 'node:test';
import { frozen } from './frozen.js';
import { internals } from './internals.js';

const { loadSuite } = await internals.library();
const { tasks } = await loadSuite('simulations', await internals.memoryStore());

// A task's record is its identity: with any other, new runs share no leaderboard with the published ones.
for (const released of frozen('tasks')) {
  test(`the built-in task ${released.id} freezes to the same prompt, rubric, controls and physics check`, () => {
    assert.deepEqual(JSON.parse(JSON.stringify(tasks.find(({ id }) => id === released.id) ?? null)), released);
  });
}
