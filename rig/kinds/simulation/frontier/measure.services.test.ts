import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { sha256 } from '../../../records/hash.js';
import { openBrowser } from '../browser/browser.js';
import { TRIALS_FILE } from './names.js';
import { frontierInBrowser, rootPage } from './testing/in-browser.js';
import { frontierTrialsSchema } from './trials-file.js';

const { measure, altered, store } = await frontierInBrowser({ stuckSeconds: 1 });
const strict = await frontierInBrowser({ stuckSeconds: 0.01, memoryMegabytes: 450 });
const oneTrial = altered('delete it.trials.large');
const scored = async (page, changes) => (await measure(page, changes)).measure;

test('one page has exactly this measure, on an idle machine and on a loaded one', async () => {
  const idle = await measure(rootPage(), { picture: true });
  const passed = (id, text) => ({ id, points: 1, max: 1, evidence: [{ text }] });
  // Stored scores rest on these figures. If they change, the change needs a new version of the scorer.
  assert.deepEqual(idle.measure, {
    state: 'scored',
    scorer: 'frontier/1',
    points: 3,
    max: 3,
    passed: true,
    checks: [
      passed('small', '7.2 digits'),
      passed('large', '5.2 digits'),
      passed('picture', 'Left alone, the page advances its state and its picture changes.'),
    ],
    value: 6.16407941663525,
    index: 52.05099270794062,
    summary: '6.2 digits',
    details: {
      seed: sha256('a draw'),
      budget: 0.01,
      scale: { unit: 'digits', plain: 2, best: 10, logarithmic: false },
      trials: [
        { id: 'small', value: 7.16357175022911, summary: '7.2 digits', broke: null, work: 8190 },
        { id: 'large', value: 5.164587083041389, summary: '5.2 digits', broke: null, work: 7454 },
      ],
    },
  });
  const stored = frontierTrialsSchema.parse(JSON.parse(await store.getBlob(idle.files[TRIALS_FILE])));
  assert.deepEqual(
    stored.trials.map(({ digest }) => digest),
    ['210b0c6cc10a36d8', 'fa2e5aa5e488a4a8'],
  );

  const load = [1, 2].map(() => new Worker('for (;;);', { eval: true }));
  try {
    assert.deepEqual(await measure(rootPage(), { picture: true }), idle);
  } finally {
    await Promise.all(load.map((worker) => worker.terminate()));
  }
});

test('another seed gives another trial', async () => {
  const [first, second] = await Promise.all(
    ['a', 'b'].map((seed) => scored(rootPage(), { check: oneTrial, seed: sha256(seed) })),
  );
  assert.notEqual(first.value, second.value);
});

test('a trial that breaks a rule, or does worse than nothing, counts as nothing', async () => {
  const check = altered('it.trials.small.nothing = 1; it.trials.large.nothing = 2');
  const result = await scored(rootPage({ state: '{ root: square < 9 ? -1 : 1, notes }' }), { check });
  assert.deepEqual([result.value, result.points, result.max, result.passed], [1.5, 1, 2, false]);
  assert.equal(result.checks[0].evidence[0].text, 'The root is not positive.');
});

test('an answer with no file, or no hook, scores nothing', async () => {
  const none = await scored(null, { picture: true });
  assert.deepEqual([none.state, none.value, none.index, none.points, none.max], ['scored', null, 0, 0, 3]);
  const { summary } = await scored('\n<script>\nmissing()</script>', { check: oneTrial });
  assert.match(summary, /no window.simulation.*missing is not defined \(line 3\)/);
});

test('a page that hangs where nothing is counted is waited for once', async () => {
  const result = await scored(rootPage({ load: `/(a+)+b/.test('a'.repeat(60));` }), { picture: true });
  assert.deepEqual(
    result.checks.map(({ evidence }) => evidence[0].text),
    ['It never returned.', ...Array(2).fill('It was not run, as an earlier trial never returned.')],
  );
});

test('a page that spends its budget slowly is given the time', async () => {
  const reset = 'while (performance.now() < 12) new DOMException("slow").stack;';
  const { measure: result } = await strict.measure(rootPage({ reset }), { check: oneTrial, budget: 0.2 });
  assert.equal(result.points, 1, result.summary ?? result.why);
});

test('a page that runs out of memory loses that trial and no other', async () => {
  const reset = 'if (square < 9) { notes = new Float64Array(6e7).fill(1); for (;;) notes.reverse(); }';
  const { measure: result } = await strict.measure(rootPage({ reset }), { budget: 20 });
  assert.deepEqual(
    result.details.trials.map(({ broke }) => broke),
    ['It ran out of memory, or crashed its tab.', null],
  );
});

test('a still picture, or a still state, loses the picture check and no value', async () => {
  const stillPicture = await scored(rootPage({ draw: 'view.width = 300;' }), { check: oneTrial, picture: true });
  assert.match(stillPicture.checks[1].evidence[0].text, /picture does not change/);
  assert.deepEqual([stillPicture.index > 0, stillPicture.passed], [true, false]);
  const stillState = await scored(rootPage({ state: '{ root: 1, notes }' }), { check: oneTrial, picture: true });
  assert.match(stillState.checks[1].evidence[0].text, /does not advance its state/);
});

test('a broken check or browser is no zero', async () => {
  for (const [change, why] of [
    ['it.trials.small.judge = () => null.value', /check broke: TypeError/],
    ['it.trials.small.judge = () => ({ value: NaN, summary: "?" })', /the value NaN/],
    ['it.trials.small.params.square = Math.random()', /Math.random cannot be repeated/],
    ['it.trials.small.shape.notes = tools.upTo(1e6, 0)', /may hold over/],
    ['it.trials.small.nothing = 5', /count as 2.5, which beats the plain 2. Give each trial a `nothing`/],
    ['it.trials.picture = it.trials.small', /name of another check/],
    ['delete it.trials.large; it.describe = () => 1', /expected string/],
  ]) {
    const result = await scored(rootPage(), { check: altered(change) });
    assert.equal(result.state, 'check_failed', change);
    assert.match(result.why, why);
  }
  assert.equal((await scored(rootPage(), { browser: openBrowser('/no/such/browser') })).state, 'check_failed');
});

test('a page whose own demonstration costs more than a small budget keeps the picture check', async () => {
  const slowStart = rootPage().replace('function frame() {', 'function frame() { while (performance.now() < 40);');
  assert.equal((await scored(slowStart, { check: oneTrial, picture: true })).checks[1].points, 1);
});

test('a demonstration too heavy to watch is held neither for nor against a page', async () => {
  const heavy = rootPage().replace(
    'function frame() {',
    'function frame() { while (performance.now() < 3000) new Float64Array(1e6);',
  );
  const { checks, passed } = await scored(heavy, { check: oneTrial, picture: true });
  assert.deepEqual([checks[1].points, checks[1].max, passed], [0, 0, true]);
});
