import assert from 'node:assert/strict';
import { test } from 'node:test';
import { summarise } from './summary.js';

const PASS = { state: 'scored', points: 4, max: 4, passed: true, checks: [], scorer: 'code/1' };
const BROKEN = { state: 'check_failed', why: 'The browser crashed.' };
const PLAN = {
  suite: { cutoffs: 'invalid' },
  draws: 1,
  models: [{ id: 'm', settings: {}, price: { input: 1, output: 1 } }],
  tasks: [{ id: 'a' }, { id: 'b' }],
};

function slotOf(slot, measures, draw = {}) {
  return {
    entry: { slot, draw: `draw${slot}` },
    draw: { plan: 'run', slot, status: 'valid', answer: `answer${slot}`, attempts: [], ...draw },
    score: measures && { draw: `draw${slot}`, controls: 'controls', measures },
    superseded: [],
  };
}

const summaryOf = (...slots) => summarise('run', PLAN, slots);

test('a draw of another run or slot, a slot past the plan, and the score of another draw are refused', async () => {
  const sound = slotOf(0, { code: PASS });
  for (const stray of [
    slotOf(0, null, { plan: 'other' }),
    slotOf(0, null, { slot: 1 }),
    slotOf(2, null),
    { ...sound, score: { ...sound.score, draw: 'other' } },
  ]) {
    await assert.rejects(summaryOf(stray), { code: 'corrupt' });
  }
});

test('each task is judged on its own measures, and a run with every score is complete', async () => {
  const { results, models, complete } = await summaryOf(
    slotOf(0, { code: PASS, physics: PASS }),
    slotOf(1, { code: PASS }),
  );
  assert.deepEqual([results[0].basis, results[1].basis], [['code', 'physics'], ['code']]);
  assert.deepEqual([models[0].passed, models[0].tasksJudged, complete], [2, ['a', 'b'], true]);
});

test('a task whose check broke enters neither the share nor the tasks judged', async () => {
  const [one] = (await summaryOf(slotOf(0, { live: PASS }), slotOf(1, { live: BROKEN }))).models;
  assert.deepEqual([one.tasksJudged, one.measures.live], [['a'], { n: 1, share: 1 }]);
  const [none] = (await summaryOf(slotOf(0, { live: BROKEN }))).models;
  assert.deepEqual([none.tasksJudged, none.measures.live], [[], { n: 0, share: null }]);
});

test('a measure that does not apply to a draw is passed over, and one that is absent leaves it unjudged', async () => {
  const slots = [{ physics: PASS }, { physics: { state: 'not_applicable', why: 'Imported.' } }, {}].map((rest, slot) =>
    slotOf(slot, { code: PASS, ...rest }),
  );
  const [row] = (await summarise('run', { ...PLAN, draws: 3, tasks: [{ id: 'a' }] }, slots)).results;
  assert.deepEqual([row.passed, row.judged, row.unscored], [2, 2, 1]);
});

test("a task's row pays for its superseded draws, and only an error counts as a redraw", async () => {
  const attempts = [{ httpStatus: 200, failure: null, totalMs: 1, usage: { input: 1e6, output: 0, reasoning: null } }];
  const superseded = ['error', 'valid'].map((status) => ({ status, attempts }));
  const [row] = (await summaryOf({ ...slotOf(0, { code: PASS }, { attempts }), superseded })).results;
  assert.deepEqual([row.cost, row.redraws], [3, 1]);
});
