import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FALLING_HOOK, fallingCheck } from './testing/falling-ball.js';
import { failedChecks, judgeScript, planFor } from './testing/without-browser.js';

const judged = (script, changes = {}) => judgeScript(fallingCheck(changes), script, 'seed');
const reporting = (state) => FALLING_HOOK.replace('return { y };', `return ${state};`);
const evidenceOf = (script) => judged(script).checks[0].evidence[0].text;

test('a sound integrator passes, and both series are kept', () => {
  const { checks, trials } = judged(FALLING_HOOK);
  assert.deepEqual(
    checks.map(({ id, points }) => [id, points]),
    [['fall/y', 1]],
  );
  const [{ times, params, comparisons }] = trials;
  assert.equal(times.length, 61);
  assert.equal(comparisons[0].measured[0], params.height);
  assert.notDeepEqual(comparisons[0].measured, comparisons[0].expected);
});

test('the tolerance holds on either side', () => {
  for (const offset of [0.04, -0.04]) assert.deepEqual(failedChecks(judged(reporting(`{ y: y + ${offset} }`))), []);
  for (const offset of [0.06, -0.06])
    assert.deepEqual(failedChecks(judged(reporting(`{ y: y + ${offset} }`))), ['fall/y']);
});

test('one bad sample fails, and the evidence names it', () => {
  const text = evidenceOf(reporting('{ y: time > 0.47 && time < 0.49 ? 100 : y }'));
  assert.match(text, /t = 0\.48: measured 100 m, expected [\d.]+ m, tolerance 0\.05 m/);
});

test('a moment that expects null is not compared', () => {
  const changes = { expected: (t) => (t < 0.5 ? null : 1) };
  assert.deepEqual(failedChecks(judged(reporting('{ y: time < 0.5 ? 7 : 1 }'), changes)), []);
});

test('a hook that ignores its parameters or dt fails', () => {
  assert.deepEqual(failedChecks(judged(FALLING_HOOK.replace('{ gravity, height }', '{ height }'))), ['fall/y']);
  assert.deepEqual(failedChecks(judged(FALLING_HOOK.replace('step(dt) {', 'step() { const dt = 1 / 60;'))), ['fall/y']);
});

test('a state that is not the numbers asked for fails, and says what it held', () => {
  assert.equal(evidenceOf(reporting('{ height: y }')), 'state(): y is undefined, not a finite number');
  assert.equal(evidenceOf(reporting('null')), 'state(): y is undefined, not a finite number');
  assert.equal(evidenceOf(reporting('{ y: NaN }')), 'state(): y is NaN, not a finite number');
  assert.equal(evidenceOf(reporting('{ y: String(y) }')), 'state(): y is a string, not a finite number');
});

test('a hook that throws late fails even where nothing more was expected', () => {
  const script = FALLING_HOOK.replace('step(dt) {', 'step(dt) { if (time > 0.5) throw new Error("late");');
  const { checks } = judged(script, { tolerance: 100, expected: (t) => (t < 0.2 ? 0 : null) });
  assert.deepEqual([checks[0].points, checks[0].evidence[0].text], [0, 'step(): late']);
});

test('a measured value that is not finite fails', () => {
  assert.deepEqual(failedChecks(judged(FALLING_HOOK, { measured: () => Number.NaN })), ['fall/y']);
});

test('a check that could not fail, or could not pass, is refused', () => {
  const refusals = [
    [{ expected: () => null }, /could never fail/],
    [{ expected: () => Number.NaN }, /fall\/y expects NaN at time 0/],
    [{ expected: () => undefined }, /expects undefined/],
    [{ tolerance: Number.POSITIVE_INFINITY }, /tolerance/],
    [{ tolerance: 0 }, /tolerance/],
  ];
  for (const [changes, message] of refusals) assert.throws(() => planFor(fallingCheck(changes), 'seed'), message);
  assert.throws(() => planFor(() => ({ ...fallingCheck()({ between: () => 9 }), trials: {} }), 'seed'), /trials/);
  assert.throws(() => judged(FALLING_HOOK, { measured: (state) => state.typo }), /measured as undefined/);
});

test('a trial past the limit on steps is refused before it is run', () => {
  const endless = (tools) => {
    const experiment = fallingCheck()(tools);
    experiment.trials.fall.dt = 1e-7;
    return experiment;
  };
  assert.throws(() => planFor(endless, 'seed'), /over 1000000 steps/);
});
