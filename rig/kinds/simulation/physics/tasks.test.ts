import assert from 'node:assert/strict';
import { test } from 'node:test';
import { builtInTasks, physicsScriptOf } from './testing/built-in-tasks.js';
import { failedChecks, judgeScript, planFor } from './testing/without-browser.js';

const tasks = await builtInTasks();

const namesIn = (value) =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, part]) => [key, ...namesIn(part)])
    : [];
const distinctWords = (names) => [...new Set(names.filter((name) => !/^\d+$/.test(name)))].sort();

test('the built-in suite has twelve tasks', () => {
  assert.equal(tasks.length, 12);
});

for (const { id, check, prompt, good, second, wrong } of tasks) {
  const plan = planFor(check, 'one');
  const failures = (page) => failedChecks(judgeScript(check, physicsScriptOf(page), 'one', plan));

  test(`${id}: two integrators pass and the wrong control fails`, () => {
    assert.deepEqual(failures(good), []);
    assert.deepEqual(failures(second), []);
    assert.notDeepEqual(failures(wrong), []);
  });

  test(`${id}: the prompt lists exactly the parameters that are sent and the fields that are read`, () => {
    const listed = (label) => distinctWords(prompt.match(new RegExp(`^${label}: (.*\\})`, 'm'))[1].match(/\w+/g));
    for (const params of [...plan.trials.map((trial) => trial.params), ...plan.picture.starts]) {
      assert.deepEqual(distinctWords(namesIn(params)), listed('params'));
    }
    for (const { fields } of plan.trials) assert.deepEqual(distinctWords(fields.flat()), listed('state'));
  });

  test(`${id}: another seed changes every trial's parameters and none of the checks`, () => {
    const other = planFor(check, 'two');
    const ids = ({ trials }) => trials.map((trial) => [trial.id, trial.comparisons.map(({ quantity }) => quantity)]);
    assert.deepEqual(ids(other), ids(plan));
    for (const [index, trial] of other.trials.entries()) assert.notDeepEqual(trial.params, plan.trials[index].params);
  });
}
