import assert from 'node:assert/strict';
import { test } from 'node:test';
import { packagePath } from '../../../package-files.js';
import { sha256 } from '../../../records/hash.js';
import { bundlePhysicsCheck } from './freeze.js';
import { physicsSeriesSchema, SERIES_FILE } from './series.js';
import { FALLING_HOOK, fallingPage } from './testing/falling-ball.js';
import { physicsInBrowser } from './testing/in-browser.js';

const { measure, store } = await physicsInBrowser({ stuckSeconds: 2 });
const check = await bundlePhysicsCheck(packagePath('rig/kinds/simulation/physics/testing/falling-ball.ts'));

/** The same check, with `change` run on its experiment first. */
const altered = (change) => `${check}; { const plain = physicsCheck.default;
  physicsCheck = { default(tools) { const it = plain(tools); const y = it.trials.fall.compare.y; ${change}; return it; } }; }`;

async function assertZero(page, why) {
  const { measure: result } = await measure(page, check);
  assert.deepEqual([result.state, result.points, result.max, result.passed], ['scored', 0, 2, false]);
  assert.match(result.checks[0].evidence[0].text, why);
}

test('the series is stored, the same seed repeats it and another seed changes the parameters', async () => {
  const [first, again, other] = await Promise.all(
    ['a', 'a', 'b'].map((seed) => measure(fallingPage(), check, { seed: sha256(seed) })),
  );
  assert.deepEqual([first.measure.points, first.measure.passed], [2, true]);
  assert.deepEqual(again, first);
  const seriesOf = async ({ files }) => physicsSeriesSchema.parse(JSON.parse(await store.getBlob(files[SERIES_FILE])));
  assert.equal((await seriesOf(first)).seed, sha256('a'));
  assert.notDeepEqual((await seriesOf(other)).trials[0].params, (await seriesOf(first)).trials[0].params);
});

test('wrong physics loses its comparison and keeps its picture', async () => {
  const { measure: result } = await measure(
    fallingPage({ hook: FALLING_HOOK.replace('-= gravity', '-= 2 * gravity') }),
    check,
  );
  assert.deepEqual(
    result.checks.map(({ id, points }) => [id, points]),
    [
      ['fall/y', 0],
      ['picture', 1],
    ],
  );
  assert.equal(result.passed, false);
});

test('a hook declared with const, beside an element of the same name, is found', async () => {
  const page = fallingPage({ body: '<p id="simulation"></p>', hook: FALLING_HOOK.replace('window.', 'const ') });
  assert.equal((await measure(page, check)).measure.passed, true);
});

test('no file, no hook, a hook that throws and one that never returns are each scored 0', async () => {
  await assertZero(null, /no file/);
  await assertZero('<p>Hello', /no window\.simulation/);
  await assertZero(fallingPage({ hook: FALLING_HOOK.replace('state()', 'getState()') }), /no window\.simulation/);
  await assertZero(fallingPage({ hook: FALLING_HOOK.replace('reset(params) {', '$& oops();') }), /reset\(\): oops/);
  await assertZero(fallingPage({ hook: FALLING_HOOK.replace('reset(params) {', '$& for (;;);') }), /./);
});

test('a file that was not asked for the hook is scored only if it has one', async () => {
  for (const page of [null, '<p>Hello', '<script>window.simulation = { run() {} }</script>']) {
    assert.equal((await measure(page, check, { hookAsked: false })).measure.state, 'not_applicable');
  }
  assert.equal((await measure(fallingPage(), check, { hookAsked: false })).measure.passed, true);
});

test('a check that breaks is never a zero', async () => {
  const breakages = [
    ['throw new Error("at load")', /at load/],
    ['var physicsCheck = {}', /default export is not a function/],
    [altered('y.measured = () => { throw new Error("in measured"); }'), /in measured/],
    [altered('y.tolerance = -1'), /trials\[0\]\.comparisons\[0\]\.tolerance/],
    [altered('it.trials.fall.params.wind = NaN'), /parameter "wind"/],
    [altered('Math.random()'), /use between or pick/],
    [altered('for (;;);'), /check broke/],
  ];
  for (const [broken, why] of breakages) {
    const { measure: result } = await measure(fallingPage(), broken);
    assert.equal(result.state, 'check_failed', String(why));
    assert.match(result.why, why);
  }
});

test('the check sees neither Node nor the page, and the page does not see the check', async () => {
  const looking = altered('if (typeof process + typeof require + typeof simulation !== "undefined".repeat(3)) throw 1');
  const hook = FALLING_HOOK.replace('{ y }', '{ y: typeof physicsCheck === "undefined" ? y : NaN }');
  assert.equal((await measure(fallingPage({ hook }), looking)).measure.passed, true);
});
