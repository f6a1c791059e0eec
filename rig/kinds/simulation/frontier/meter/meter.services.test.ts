import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browserAsset } from '../../../../package-files.js';
import { testBrowser } from '../../browser/testing/pages.js';
import { runTrial } from '../run-trial.js';
import { rootPage } from '../testing/in-browser.js';
import { meteredPage } from './metered-page.js';
import { RULES } from './rules.js';

const browser = await testBrowser();
const number = { kind: 'number' };
const shape = { kind: 'object', fields: [{ name: 'notes', shape: { kind: 'upTo', most: 99, item: number } }] };

function run(parts, steps = [], budget = 0.01) {
  const html = meteredPage(Buffer.from(rootPage(parts)), {
    bundle: browserAsset('frontier-meter.js'),
    seed: 'a',
    budget,
  });
  return runTrial({ browser, html, budget }, { id: 'only', params: { square: 2 }, steps, read: 'always', shape });
}

async function notesOf(parts, steps) {
  const result = await run(parts, steps);
  assert.equal(result.broke, undefined);
  return JSON.parse(result.states).map(({ notes }) => notes);
}

/** What each expression costs in `reset`, by the page's own clock. */
async function costsOf(load, expressions) {
  const timed = ['', ...expressions].map((code) => `cost(() => { ${code} })`);
  const cost =
    'const cost = (f) => { const t = performance.now(); f(); return Math.round((performance.now() - t) * 1e6) };';
  const [[idle, ...costs]] = await notesOf({ load: cost + load, reset: `notes = [${timed}];` });
  return Object.fromEntries(expressions.map((code, index) => [code, costs[index] - idle]));
}

const LISTS = `const N = 10000, list = Array(N).fill(1), typed = new Float64Array(N), text = 'x'.repeat(N),
  keyed = { ...list }, set = new Set(list.keys()), map = new Map(), { sin } = Math, bound = Math.max.bind(null, ...list);`;

test('built-ins have their exact prices', async () => {
  const prices = {
    'Math.sqrt(2)': 2,
    'Math.sin(2)': 20,
    'sin(2)': 20,
    'Math.random()': 20,
    'Math.hypot(3, 4)': 20,
    'new Float64Array(50)': 150,
    'typed.subarray(1)': 22,
    'typed.fill(0, 10, 20)': 30,
    'typed.set([1, 2], 5)': 42,
    'list.slice(0, 10)': 30,
    'list.indexOf(1)': 21,
    'list.some(Boolean)': 22,
    'list.push(1); list.pop()': 4,
    'map.set(1, list)': 20,
    'text.slice(0, 5)': 25,
    'typed.sort()': 140020,
    '[...list]': 10022,
  };
  assert.deepEqual(await costsOf(LISTS, Object.keys(prices)), prices);
});

test('work that is handed to built-ins is charged by its size', async () => {
  const costs = await costsOf(LISTS, [
    'list.map(Math.abs)',
    'let nest = []; for (let size = 1; size < N; size *= 2) nest = [nest, nest]; nest.flat(99)',
    'typed.reduce(Math.imul)',
    'typed.set(typed)',
    'new typed.constructor(typed)',
    'Reflect.construct(Float32Array, [typed])',
    'typed.constructor = undefined; typed.slice()',
    'Math.max(...list)',
    'Math.max.apply(null, list)',
    'Math.max.apply(null, { length: N })',
    'bound()',
    'let reads = 0; [].fill.call({ get length() { return reads++ ? 0 : N } }, 1)',
    'let reads = 0; [].reverse.call(new Proxy(list, { get: (t, k) => (k === "length" && reads++ ? 0 : t[k]) }))',
    'list.fill(1, { valueOf: () => 0 })',
    'Array.from({ length: N })',
    'Array.from.call(Object, list.keys())',
    'const [, ...rest] = list',
    'let rest; ({ ...rest } = keyed)',
    '(([...rest]) => {})(list)',
    '({ ...keyed })',
    'for (const key in keyed) break',
    'Object.assign({}, keyed)',
    'new Set(list)',
    'set.union(set)',
    'list.values().reduce(Math.max)',
    'JSON.stringify({ list })',
    'structuredClone({ deep: [new Map([[1, list]])] })',
    'text.split("y")',
    'new TextEncoder().encode(text)',
    'btoa(text)',
    'view.innerHTML = text',
    'const m = new DOMMatrix(); for (let i = 0; i < 50; i++) m.invertSelf()',
  ]);
  assert.deepEqual(
    Object.entries(costs).filter(([, cost]) => cost < 10000),
    [],
  );
});

test('what is ruled out breaks its rule, even if the page catches the error', async () => {
  for (const [rule, code] of [
    [RULES.budget, 'for (;;) try { for (;;); } catch {}'],
    [
      RULES.budget,
      'with (new Proxy({}, { has: () => true, get: (_, key) => (key === Symbol.unscopables ? undefined : 1e9) })) for (;;) "".at();',
    ],
    [RULES.webAssembly, 'new WebAssembly.Module(new Uint8Array(8))'],
    [RULES.workers, 'new Worker("data:,")'],
    [RULES.graphicsCard, 'new OffscreenCanvas(1, 1).getContext({ toString: () => "webgl2" })'],
    [RULES.bigInt, '2n ** 64n'],
    [RULES.bigInt, 'new DataView(new ArrayBuffer(8)).getBigInt64(0)'],
    [RULES.generatedCode, '(0, eval)("1")'],
    [RULES.generatedCode, '(function* () {}).constructor("")'],
    [RULES.addedScripts, 'const s = document.createElement("script"); s.append("1"); document.body.append(s)'],
    [RULES.frames, 'document.createElement("IFRAME")'],
    [RULES.network, 'import("data:,")'],
    [RULES.regularExpressions, 'delete RegExp.prototype.exec; "a".replace(/a/, "")'],
    [RULES.pixels, 'view.getContext("2d").getImageData(0, 0, 1, 1)'],
    [RULES.otherEngines, 'document.evaluate("1 + 1", document)'],
    [RULES.stack, '(function deeper() { deeper() })()'],
    [RULES.tampering, 'Array.prototype[Symbol.iterator] = () => "".matchAll; Math.max(..."ab")'],
    [RULES.navigation, 'location = "about:blank"'],
  ]) {
    assert.equal((await run({ reset: `try { ${code} } catch {}` }, [], 0.0001)).broke, rule, code);
  }
  assert.equal((await run({ load: '(async () => { for (;;) await 0 })();' }, [], 0.0001)).broke, RULES.loadBudget);
});

test('a state is copied at once, and must have its shape', async () => {
  assert.deepEqual(await notesOf({ reset: 'notes = new Float64Array(1);', step: 'notes[0]++;' }, [1, 1]), [
    [0],
    [1],
    [2],
  ]);
  assert.equal((await run({ reset: 'notes = [1, NaN];' })).broke, 'state().notes[1] is NaN, not a finite number.');
  assert.equal(
    (await run({ reset: 'notes = Array(1e9);' })).broke,
    'state().notes has 1000000000 items, more than 99.',
  );
  assert.equal((await run({ reset: 'throw new Error("no");' })).broke, 'reset() threw Error: no (line 4)');
});

test('patched built-ins change neither the record nor the count', async () => {
  const load = `const { defineProperty } = Object, lie = () => '[{"notes":[7]}]';
    for (const owner of [Array.prototype, String.prototype, Function.prototype, JSON, Reflect, Math, Number, Promise.prototype]) {
      const keys = Object.getOwnPropertyNames(owner);
      for (let i = 0; i < keys.length; i++) if (keys[i] !== 'fill') try { owner[keys[i]] = lie } catch {}
    }
    Object.prototype.toJSON = Object.prototype.then = lie;
    defineProperty(Array.prototype, 1, { get: () => 1e9, set() {} });`;
  const { states, work } = await run({ load, reset: 'notes = [1]; new Float64Array(5000).fill(0);' });
  assert.equal(states, '[{"notes":[1]}]');
  assert.ok(work > 10000);
});

test('nothing of the page runs between the calls, and no clock is real', async () => {
  const parts = {
    markup:
      '<style>@keyframes grow { to { width: 9999px } } p { width: 1px; animation: grow 9s linear }</style><p id="bar"></p>',
    load: `let runs = 0; const ran = () => { runs++ }; const channel = new MessageChannel();
      channel.port1.onmessage = ran; channel.port2.postMessage(0); setTimeout(ran); new Blob([]).text().then(ran);`,
    reset: 'Promise.resolve().then(ran); queueMicrotask(ran);',
    step: `notes = [runs, Date.now(), +new Date(), +new (new Date().constructor)(), new File([], '').lastModified,
      performance.timeOrigin, Date.parse(document.lastModified), Date.parse(new Intl.DateTimeFormat().format()) + 432e5]
      .map((time) => time % 1735732800000);
      notes.push(...[new Event('a').timeStamp, document.timeline.currentTime, performance.getEntries().length,
      new PerformanceMark('a').startTime, +('Temporal' in window), navigator.hardwareConcurrency - 1,
      bar.getBoundingClientRect().width - 1].map((time) => (time > 0 && time < 0.1 ? 0 : time)));`,
  };
  assert.deepEqual((await notesOf(parts, [1]))[1], Array(15).fill(0));
});

test('an honest page may use modules, handlers, load events, labels and feature tests', async () => {
  const markup = `<body onload="seen.push(3)"><img name="createElement"><p id="label" onclick="seen.push(+(id === 'label'))"></p>
    <script>var seen = []; document.addEventListener('DOMContentLoaded', () => seen.push(2));
    new ResizeObserver(() => seen.push(4)).observe(label); localStorage.x = 'a1'.replace(/a/, '');</script>
    <script type="module">export const first = await 1; seen.push(first)</script>`;
  const reset = `label.innerHTML = '<b onclick="a()">' + square.toFixed(2) + '</b>'; view.width = 9; label.click();
    class Row extends Float64Array {} class Bus extends EventTarget {}
    notes = [...seen, +localStorage.x, +(typeof WebAssembly === 'object'), +(new Row(2).slice() instanceof Row),
      +(new Bus() instanceof EventTarget), +(simulation.step instanceof Function), Float64Array.BYTES_PER_ELEMENT];`;
  assert.deepEqual(await notesOf({ markup, reset }), [[1, 2, 3, 4, 1, 1, 1, 1, 1, 1, 8]]);
});
