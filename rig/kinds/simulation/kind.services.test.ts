import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { packagePath } from '../../package-files.js';
import { simulation } from './kind.js';
import { frozenTask, submission } from './testing/tasks.js';

const FIELDS = { prompt: 'Float a block.', terms: ['buoyancy'], pass: { live: 0.2 } };
const { task, store } = await frozenTask(packagePath(), 'groundwater', { ...FIELDS, pass: {} });
const scorer = await simulation.openScorer({ store, browser: true });
after(() => scorer.close());

const summary = ({ measures }) => Object.values(measures).map((each) => each.points ?? each.state);

test('with a browser, each score has a control that it accepts and one that it refuses', async () => {
  const results = await scorer.controls(task);
  assert.deepEqual(
    results.filter((result) => !result.ok),
    [],
  );
  for (const measure of ['code', 'live', 'physics']) {
    const expected = results.filter((result) => result.measure === measure).map((result) => result.expected);
    assert.deepEqual(new Set(expected), new Set(['full marks', 'a fail']), measure);
  }
});

test('physics cannot be measured without a wrong control', async () => {
  const files = Object.fromEntries(Object.entries(task.files).filter(([name]) => !/wrong|good/.test(name)));
  const results = await scorer.controls({ ...task, files });
  assert.match(results.find((result) => result.name === 'wrong').got, /is missing/);
});

test('an answer with no file is 0 on all three scores', async () => {
  assert.deepEqual(summary(await scorer.score(task, submission('I cannot.'))), [0, 0, 0]);
});

test("the suite's pass rule decides a live score, and an import has no physics score", async () => {
  const lenient = (await frozenTask(packagePath(), 'groundwater', FIELDS)).task;
  const bad = readFileSync(packagePath('controls/groundwater/bad.html'));
  const { live, physics } = (await scorer.score(lenient, submission(bad, { imported: true }))).measures;
  assert.deepEqual([live.points < live.max, live.passed, physics.state], [true, true, 'not_applicable']);
});

test('a browser score of an unknown version is never taken by another', async () => {
  const audit = await simulation.openScorer({ store, browser: true, versions: { live: 'live/99' } });
  after(() => audit.close());
  await assert.rejects(audit.score(task, submission('I cannot.')), { code: 'newer_format' });
});

test('a browser that cannot start leaves the run code only, and says what to do', async () => {
  const named = process.env.KEEPBENCH_CHROMIUM;
  process.env.KEEPBENCH_CHROMIUM = 'false';
  const codeOnly = await simulation.openScorer({ store, browser: true }).finally(() => {
    process.env.KEEPBENCH_CHROMIUM = named ?? '';
  });
  assert.deepEqual(codeOnly.measures, ['code']);
  assert.match(codeOnly.notices[0], /code only.*install/s);
  assert.deepEqual(summary(await codeOnly.score(task, submission('I cannot.'))), [0, 'not_measured', 'not_measured']);
});
