import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { openBrowser } from './browser.js';
import { canvasPage, chromiumPath, testBrowser, viewOf } from './testing/pages.js';

const browser = await testBrowser({ stuckSeconds: 1.5 });
const visit = (script, use, seed = 'seed') => browser.visit(viewOf(canvasPage(script)), { seed }, use);
const after = (frames, expression) => async (page) => {
  await page.step(frames);
  return page.evaluate(expression);
};

test('every clock and timer moves only when stepped', async () => {
  const script = `const start = [performance.now(), Date.now(), +new Date()]; let frames, ticks = 0, late = false;
    loop((n) => { frames = n }); setInterval(() => ticks++, 100); setTimeout(() => { late = true }, 2001);
    clearTimeout(setTimeout(() => { late = true }, 1))`;
  const elapsed = '[performance.now(), Date.now(), +new Date()].map((now, i) => Math.round(now - start[i]))';
  assert.deepEqual(await visit(script, after(120, `[frames, ticks, late, ...${elapsed}]`)), [
    120,
    20,
    false,
    2000,
    2000,
    2000,
  ]);
});

test('a page that waits by reading the clock is not an endless loop', async () => {
  assert.equal(await visit('const end = Date.now() + 50; while (Date.now() < end);', after(1, '1')), 1);
});

test('the seed decides the random numbers, in workers too', async () => {
  const script = `const got = [Math.random(), crypto.getRandomValues(new Uint32Array(1))[0]];
    new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(Math.random()), 50)']))).onmessage = (e) => got.push(e.data)`;
  const [first, again, other] = await Promise.all(['a', 'a', 'b'].map((seed) => visit(script, after(10, 'got'), seed)));
  assert.equal(first.length, 5);
  assert.deepEqual(again, first);
  assert.ok(other.every((number, index) => number !== first[index]));
});

test('storage, cookies and dialogs work, and nothing is left for the next page in the tab', async () => {
  const script = `const found = [localStorage.length, document.cookie, window.name];
    localStorage.setItem('a', 1); sessionStorage.b = 2; document.cookie = 'c=3; path=/'; window.name = 'x';
    found.push(localStorage.a, sessionStorage.getItem('b'), document.cookie, confirm('Sure?'), prompt('Mass?', 5))`;
  for (const _ of ['first', 'second']) {
    const seen = await visit(script, async (page) => [await page.evaluate('found'), page.log.dialogs]);
    assert.deepEqual(seen, [
      [0, '', '', '1', '2', 'c=3', true, '5'],
      ['Sure?', 'Mass?'],
    ]);
  }
});

test('neither an artifact nor the blank sandbox reaches a listener', async (t) => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
  t.after(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}/`;
  const attempt = `fetch('${url}').then(() => 'reached', () => 'refused')`;
  const blocked = await visit(`new Image().src = '${url}a.png'`, async (page) => {
    assert.equal(await page.evaluate(attempt), 'refused');
    await page.step(2);
    return page.log.blocked;
  });
  assert.deepEqual(blocked.toSorted(), [url, `${url}a.png`]);
  assert.equal(await browser.sandbox((box) => box.evaluate(attempt)), 'refused');
  await assert.rejects(visit(`location = '${url}'`, after(60, '1')), { reason: 'navigated' });
  assert.equal(connections, 0);
  await fetch(url).catch(() => {});
  assert.ok(connections > 0);
});

test("an endless loop is the page's fault, and the next page runs", async () => {
  await assert.rejects(visit('loop((n) => { while (n === 5); })', after(10, '1')), { reason: 'endless_loop' });
  assert.equal(await visit('', after(1, '2')), 2);
});

test('what a page does on its way out is not held against the next one in its tab', async () => {
  for (const parting of ['missing()', 'for (;;);']) {
    await visit(`onbeforeunload = onpagehide = () => { ${parting} }`, after(1, '1'));
    assert.deepEqual(await visit('', async (page) => page.log.errors), []);
  }
});

test('a page that only waits is never an endless loop', async (t) => {
  const impatient = openBrowser(await chromiumPath(), { stuckSeconds: 0.5, visitSeconds: 3 });
  t.after(() => impatient.close());
  await assert.rejects(
    impatient.sandbox((box) => box.evaluate('new Promise((keep) => { window.keep = keep })')),
    { name: 'TooSlow' },
  );
});

test("eating memory outside the JavaScript heap is the page's fault", async (t) => {
  const small = openBrowser(await chromiumPath(), { memoryMegabytes: 350 });
  t.after(() => small.close());
  const view = viewOf(canvasPage('const kept = []; loop(() => kept.push(new Uint8Array(5e6).fill(1)))'));
  await assert.rejects(small.visit(view, { seed: '' }, after(300, '1')), { reason: 'out_of_memory' });
});

test('a browser that dies during a visit is started again, and the visit repeated', async (t) => {
  const folder = tempFolder({ browser: `#!/bin/sh\necho $$ > "$0.pid"\nexec "${await chromiumPath()}" "$@"\n` });
  chmodSync(join(folder, 'browser'), 0o755);
  const mortal = openBrowser(join(folder, 'browser'));
  t.after(() => mortal.close());
  let attempts = 0;
  const frame = await mortal.visit(viewOf(''), { seed: '' }, async (page) => {
    if (++attempts === 1) process.kill(Number(readFileSync(join(folder, 'browser.pid'), 'utf8')), 'SIGKILL');
    await page.step(3);
    await page.picture();
    return page.frame;
  });
  assert.deepEqual([attempts, frame], [2, 3]);
});

test('an expression that throws is told apart from both', async () => {
  await assert.rejects(
    browser.sandbox((box) => box.evaluate('missing()')),
    { name: 'ScriptError', message: /missing/ },
  );
});
