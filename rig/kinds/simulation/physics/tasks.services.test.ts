import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { sha256 } from '../../../records/hash.js';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { loadSuite } from '../../../suite/load.js';
import { openProbe } from '../browser-probe.js';
import { readRubric } from '../rubric.js';
import { openSimulationScorer } from '../scorer.js';
import { builtInTasks } from './testing/built-in-tasks.js';
import { withTerseNames } from './testing/rename.js';

const store = new Store(memoryBackend());
const { tasks } = await loadSuite('simulations', store);
const pages = await builtInTasks();

describe('the controls of the built-in suite', { concurrency: 2 }, () => {
  let scorer;
  before(async () => {
    scorer = await openSimulationScorer({ store, browser: true });
  });
  after(() => scorer.close());

  for (const task of tasks) {
    test(`${task.id}: good has full marks on all three scores, and wrong on code alone`, async () => {
      const results = await scorer.controls(task);
      assert.deepEqual(
        results.filter(({ ok }) => !ok),
        [],
      );
      const got = (name, measure) => results.find((each) => each.name === name && each.measure === measure)?.got;
      for (const full of [got('good', 'code'), got('good', 'live'), got('good', 'physics'), got('wrong', 'code')]) {
        assert.match(full, /^(\d+)\/\1, passed/);
      }
      assert.match(got('wrong', 'physics'), /^\d+\/\d+, failed/);
    });
  }
});

describe('other correct pages', { concurrency: 2 }, () => {
  let probe;
  before(async () => {
    const opened = await openProbe({ store, browser: true });
    probe = opened.probe ?? assert.fail(opened.notice);
  });
  after(() => probe?.close());

  async function assertFullMarks(task, page, names) {
    const examination = {
      task,
      rubric: readRubric(task),
      artifact: Buffer.from(page),
      seed: sha256(page),
      subject: 'control',
    };
    const { measures } = await probe.examine(examination, names);
    for (const name of names) {
      assert.deepEqual(
        [measures[name].passed, measures[name].points],
        [true, measures[name].max],
        JSON.stringify(measures[name]),
      );
    }
  }

  for (const task of tasks) {
    const { good, second } = pages.find(({ id }) => id === task.id);

    test(`${task.id}: with its names changed to a, b, c, good keeps its live and physics scores`, async () => {
      const renamed = withTerseNames(good);
      assert.doesNotMatch(renamed, /\b(const|let|function) [a-zA-Z]{2}/);
      await assertFullMarks(task, renamed, ['live', 'physics']);
    });

    test(`${task.id}: a second solution with another integrator passes`, () =>
      assertFullMarks(task, second, ['physics']));
  }
});
