import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { noLinks } from '../../view/pins.js';
import { TRIALS_FILE } from '../names.js';
import { frontierInBrowser, rootPage } from '../testing/in-browser.js';
import { frontierTrialsSchema } from '../trials-file.js';
import { renderReplay } from './render.js';

const { browser, measure, store } = await frontierInBrowser();
const BADGE = `(({ dataset, textContent } = {}) => [dataset?.stage, textContent])(document.querySelector('keepbench-replay') ?? {})`;

async function trialsOf(page) {
  const { files } = await measure(page);
  return frontierTrialsSchema.parse(JSON.parse(await store.getBlob(files[TRIALS_FILE])));
}

/** What the badge says at the end. `opening` runs first, as the rig's browser cannot be given an address. */
function lastWords(page, trials, opening = '') {
  const html = Buffer.from(String(renderReplay(Buffer.from(page), trials)).replace('<meta', `${opening}<meta`));
  return browser.visit(
    { html, libraries: new Map(), links: noLinks() },
    { seed: '', realTime: true },
    async (shown) => {
      for (;;) {
        const [stage, text] = await shown.inspect(BADGE);
        if (stage && stage !== 'playing') return text;
        await sleep(100);
      }
    },
  );
}

const trials = await trialsOf(rootPage());

test('a replay reaches the scored states, whatever drawing spends or draws by chance', async () => {
  const page = rootPage({ draw: 'Math.random(); new Float64Array(1e6); /a/.test("a");' });
  const choosing = `<script>history.replaceState(null, '', '#trial=large')</script>`;
  assert.deepEqual(await Promise.all([lastWords(page, trials), lastWords(page, trials, choosing)]), [
    'Trial small: these were the scored states',
    'Trial large: these were the scored states',
  ]);
});

test('a page with no draw is drawn by its frames, and one that drawing disturbs is shown at its end', async () => {
  const undrawn = rootPage().replace('draw() {', 'paint() {').replace('simulation.draw()', 'simulation.paint()');
  const [plain, disturbed] = await Promise.all([
    lastWords(undrawn, trials),
    lastWords(rootPage({ draw: 'root = 1;' }), trials),
  ]);
  assert.match(plain, /these were the scored states/);
  assert.match(disturbed, /only the end, as scored/);
});

test('a replay that goes otherwise says so', async () => {
  assert.match(await lastWords(rootPage(), { ...trials, seed: 'another' }), /not the scored ones/);
});
