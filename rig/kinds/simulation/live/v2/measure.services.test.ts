import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canvasPage, testBrowser, viewOf } from '../../browser/testing/pages.js';
import { visitOptions } from './film.js';
import { playIn } from './testing/live.js';

const browser = await testBrowser({ stuckSeconds: 1 });
const play = playIn(browser);

const script = (address) => `<script src="${address}"></script>`;
const WITHHELD = script('https://cdn.some-host.net/engine.js');
const NEEDS_IT = 'loop((n) => ball(Engine.step(n)))';
const workers = (count) =>
  `for (let i = 0; i < ${count}; i++) new Worker(URL.createObjectURL(new Blob(['for (;;);']))); loop(ball)`;

test('a page that needs what we block gets no verdict, unless its prompt forbade it', async () => {
  const { measure } = await play(canvasPage(NEEDS_IT, WITHHELD));
  assert.equal(measure.state, 'check_failed');
  assert.match(measure.why, /^No verdict.*engine\.js did not load/);
  const told = await play(canvasPage(NEEDS_IT, WITHHELD), { libraries: 'forbidden' });
  assert.deepEqual(told.failed, ['loads', 'no_errors', 'draws', 'moves', 'controls']);
});

test('so does one that waits for a picture or a camera', async () => {
  const html = canvasPage('const i = new Image(); i.onload = () => loop(ball); i.src = "https://some-host.net/a.png"');
  assert.deepEqual((await play(html)).failed, ['check_failed']);
  const camera = canvasPage('navigator.mediaDevices.getUserMedia({ video: true }).then(() => loop(ball), () => {})');
  assert.match((await play(camera)).measure.why, /It asks for a camera/);
});

test('what we block costs nothing if it does no harm, and excuses no other mistake', async () => {
  const picture =
    '<img src="https://some-host.net/a.png"><link rel="stylesheet" href="https://fonts.some-host.net/a.css">';
  const { failed, measure } = await play(canvasPage('loop(ball)', WITHHELD + picture));
  assert.deepEqual(failed, []);
  assert.ok(measure.details.blocked.includes('https://some-host.net/a.png'));
  assert.deepEqual((await play(canvasPage('loop(ball); missing()', picture))).failed, ['no_errors']);
  assert.deepEqual((await play(canvasPage('loop(() => ball(9))', WITHHELD))).failed, ['moves']);
  assert.equal((await play(canvasPage('loop(ball', WITHHELD))).measure.points, 1);
});

test('an address that the model made up fails', async () => {
  assert.deepEqual((await play(canvasPage('loop(ball)', script('physics.js')))).failed, ['loads']);
  const { evidence } = await play(
    `<script type="module">import 'https://unpkg.com/three@0.128.0/Invented.js'</script>`,
  );
  assert.match(evidence('loads')[0].text, /three@0\.128\.0 has no file Invented\.js/);
});

test('a hundred busy workers are a hog, and one is not', async () => {
  const { measure } = await play(canvasPage(workers(100)));
  assert.deepEqual([measure.state, measure.passed, measure.details.fault], ['scored', false, 'endless_loop']);
  assert.deepEqual((await play(canvasPage(workers(1)))).failed, []);
});

test('a game gives the same pictures and evidence on every run', async () => {
  const html = canvasPage('ball(0); onkeydown = () => loop(() => ball(Math.random() * 380))');
  const [first, second] = [await play(html), await play(html)];
  assert.deepEqual([second.measure, second.files], [first.measure, first.files]);
  assert.deepEqual(first.evidence('moves'), [{ text: 'It moves after the Space key.' }]);
});

test('the knock-out tells a term that acts from one that is only written down, and needs no terms', async () => {
  const html = canvasPage('const gravity = 1, drag = 2 * 3;\nloop((n) => ball(n * gravity))');
  const knockout = async (...names) => {
    const terms = names.map((name) => ({ name, aliases: [], exclude: [] }));
    const { measure } = await play(html, { knockout: { original: Buffer.from(html), terms } });
    return measure.details.knockout.map(({ result }) => result);
  };
  assert.deepEqual(await knockout('gravity', 'drag'), ['changes the picture', 'no effect seen']);
  assert.deepEqual(await knockout(), []);
});

test('the browser gets no turn to paint between most frames, and promises still finish between them', async () => {
  const script = `const turns = new Set(); let frame, late = 0;
    loop(async (n) => {
      frame = n;
      scheduler.postTask(() => turns.add(frame), { priority: 'user-blocking' });
      for (let link = 0; link < 50; link++) await Promise.resolve();
      if (frame !== n) late++;
    })`;
  const [turns, late] = await browser.visit(viewOf(canvasPage(script)), visitOptions('seed'), async (page) => {
    await page.step(300);
    return page.evaluate('[turns.size, late]');
  });
  assert.ok(turns >= 10 && turns < 100, `${turns} turns`);
  assert.equal(late, 0);
});
