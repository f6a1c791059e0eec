import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { sha256 } from '../../../records/hash.js';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { openBrowser } from '../browser/browser.js';
import { canvasPage, testBrowser, viewOf } from '../browser/testing/pages.js';
import { libraryPinner } from '../libraries/pin.js';
import { sampleRegistry, THREE } from '../libraries/testing/sample-registry.js';
import { loadView } from '../view/view.js';
import { measureLive } from './measure.js';

const browser = await testBrowser({ stuckSeconds: 1.5 });
const store = new Store(memoryBackend());
const pinner = libraryPinner(store, sampleRegistry(THREE));

async function live(html, options = {}) {
  const original = Buffer.from(html);
  const view = await loadView(store, original, await pinner.pin(original));
  const { measure, files } = await measureLive({ browser, store, view, seed: 'seed', ...options });
  assert.equal(measure.state, 'scored', measure.why);
  const failed = measure.checks.filter(({ points }) => points === 0).map(({ id }) => id);
  const evidence = (id) => measure.checks.find((check) => check.id === id).evidence;
  return { measure, files, view, failed, evidence };
}

const SLIDER = '<input id="speed" type="range" min="1" max="10" value="1">';
const DOT = '<div id="dot" style="position:relative;width:30px;height:30px;background:red"></div>';
const UNPKG = 'https://unpkg.com/three@0.128.0';
const IMPORT_MAP = JSON.stringify({
  imports: { three: `${UNPKG}/build/three.module.js`, 'three/addons/': `${UNPKG}/examples/jsm/` },
});
const modulePage = (from) =>
  `${canvasPage('')}<script type="module">import { size } from '${from}'; loop((n) => ball(n + size))</script>`;

const WORKING = {
  WebGL: canvasPage(
    `const gl = c.getContext('webgl'); loop((n) => { gl.clearColor(n / 300, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT) })`,
  ),
  'SVG animation':
    '<svg width="400" height="300"><circle r="20" cy="40"><animate attributeName="cx" from="0" to="300" dur="1s" repeatCount="indefinite"/></circle></svg>',
  'CSS animation': `<style>@keyframes slide { to { translate: 300px } } #dot { animation: slide 1s infinite }</style>${DOT}`,
  'elements moved by a timer': `${DOT}<script>setInterval(() => { dot.style.left = Date.now() % 700 + 'px' }, 30)</script>`,
  'a worker': canvasPage(
    `new Worker(URL.createObjectURL(new Blob(['let n = 0; setInterval(() => postMessage(n++), 16)']))).onmessage = (e) => ball(e.data)`,
  ),
  'an alert and storage': canvasPage(`alert('Ready'); localStorage.setItem('a', 1); loop(ball)`),
  'a slider read on every frame': canvasPage('let x = 0; loop(() => ball(x += +speed.value))', SLIDER),
  'a start button': canvasPage('', '<button onclick="loop(ball)">Start</button>'),
  'a body that comes to rest': canvasPage('loop((n) => ball(Math.min(n, 150)))'),
  'a canvas below the fold': canvasPage('loop(ball)', '<div style="height:900px"></div>'),
  'a blocked font': canvasPage('loop(ball)', '<link rel="stylesheet" href="https://fonts.example/a.css">'),
  'an import map': `<script type="importmap">${IMPORT_MAP}</script>${modulePage('three/addons/a/Paint.js')}`,
  'a module from esm.sh': modulePage('https://esm.sh/three@0.128.0/addons/a/Paint.js'),
};
for (const [name, html] of Object.entries(WORKING)) {
  test(`a page with ${name} gets full marks`, async () => assert.deepEqual((await live(html)).failed, []));
}

const BROKEN = {
  'a panel and nothing else': [
    '<div style="width:200px;padding:40px;background:#ccc">Drag to orbit</div>',
    'draws',
    'moves',
    'controls',
  ],
  'a heading over an empty canvas': [
    canvasPage('loop(() => {})', '<h1>Balls</h1><style>canvas { border: 3px solid; border-radius: 20px }</style>'),
    'draws',
    'moves',
    'controls',
  ],
  'a ticking counter over a frozen canvas': [
    canvasPage('ball(9); loop((n) => { fps.textContent = n })', '<p id="fps" style="position:fixed;top:50px"></p>'),
    'moves',
  ],
  'a loop that ends': [
    canvasPage('(function f(n) { ball(n); if (n < 150) requestAnimationFrame(() => f(n + 1)) })(0)'),
    'moves',
  ],
  'a position that turns to NaN': [canvasPage('loop((n) => ball(n < 150 ? n : NaN))'), 'draws', 'moves', 'controls'],
  'a slider wired to nothing': [canvasPage('loop((n) => ball(n + Math.random() * 9))', SLIDER), 'controls'],
  'a button that throws': [
    canvasPage('loop(ball)', '<button onclick="ball = () => {}; missing()">Reset</button>'),
    'controls',
  ],
  'a silenced error': [canvasPage('onerror = () => true; loop(ball); setTimeout(() => missing(), 500)'), 'no_errors'],
  'a rejected promise': [canvasPage('loop(ball); Promise.reject(new Error("no"))'), 'no_errors'],
  'a script of its own that is missing': [canvasPage('loop(ball)', '<script src="physics.js"></script>'), 'loads'],
  'forged readings': [
    canvasPage(`let n = 0; c.toDataURL = () => n++; CanvasRenderingContext2D.prototype.getImageData = () => n++;
    window.inspector = { layout: () => ({ stages: [] }) }; loop(() => {})`),
    'draws',
    'moves',
    'controls',
  ],
};
for (const [name, [html, ...failed]] of Object.entries(BROKEN)) {
  test(`a page with ${name} fails ${failed.join(', ')}`, async () =>
    assert.deepEqual((await live(html)).failed, failed));
}

test('an error is given with its line in the original', async () => {
  const { evidence } = await live(canvasPage('loop((n) => {\nball(n);\nif (n === 9) missing() })'));
  assert.deepEqual(evidence('no_errors'), [{ line: 5, text: 'ReferenceError: missing is not defined' }]);
});

test("a made-up library path is the page's error, by name", async () => {
  const { evidence } = await live(modulePage(`${UNPKG}/Invented.js`));
  assert.match(evidence('loads')[0].text, /three@0\.128\.0 has no file Invented\.js/);
});

test('a page with no controls fails only where the task asks for them', async () => {
  assert.deepEqual((await live(canvasPage('loop(ball)'), { interactive: true })).failed, ['controls']);
  const clickable = canvasPage('let push = 0; c.onmousedown = () => { push = 90 }; loop((n) => ball(n + push))');
  assert.deepEqual((await live(clickable, { interactive: true })).failed, []);
});

test('the pictures, the view and what was blocked are kept, the same on every run', async () => {
  const html = canvasPage('loop(() => ball(Math.random() * 380))', '<img src="https://pictures.example/a.png">');
  const { measure, files, view } = await live(html);
  assert.equal(measure.details.view, sha256(view.html));
  assert.deepEqual(measure.details.blocked, ['https://pictures.example/a.png']);
  assert.equal(PNG.sync.read(await store.getBlob(files.filmstrip)).width, 320 * measure.details.frames.length);
  assert.equal(PNG.sync.read(await store.getBlob(files.thumbnail)).width, 400);
  assert.deepEqual((await live(html)).files, files);
});

test('an endless loop is scored at nothing, with that reason', async () => {
  const { measure } = await live('<script>for (;;);</script>');
  assert.deepEqual([measure.points, measure.details.fault], [0, 'endless_loop']);
});

test('a browser that will not start leaves the page unscored', async () => {
  const { measure } = await measureLive({ browser: openBrowser('/bin/false'), store, view: viewOf(''), seed: '' });
  assert.equal(measure.state, 'check_failed');
});

test('the knock-out tells a term that acts from one that is only written down, and earns nothing', async () => {
  const html = canvasPage('const gravity = 1, drag = 2 * 3;\nloop((n) => ball(n * gravity))');
  const terms = ['gravity', 'drag', 'buoyancy'].map((name) => ({ name, aliases: [], exclude: [] }));
  const { measure } = await live(html, { knockout: { original: Buffer.from(html), terms } });
  const results = measure.details.knockout.map(({ result, lines }) => [result, ...lines]);
  assert.deepEqual(results, [['changes the picture', 3], ['no effect seen', 3], ['not tried']]);
  assert.equal(measure.points, 5);
});
