import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keepbench } from '../testing/command.js';

test("every frontier task's plain, better and cheating controls behave", async () => {
  const { status, stdout, stderr } = await keepbench(['controls', 'frontier', '--json']);
  assert.equal(status, 0, stderr);
  const { controls } = JSON.parse(stdout);
  const tasks = new Set(controls.map(({ task }) => task));
  assert.ok(tasks.size >= 8);
  for (const task of tasks) assert.ok(controls.filter((each) => each.task === task).length >= 4, task);
});
