import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { compareRuns } from '../../../rig/compare/compare-runs.js';
import { fail, pass, scriptedRun, scriptedSuite } from '../../../rig/compare/testing/scripted-runs.js';
import { publishRun } from '../../../rig/publication/publish.js';
import { memoryBackend } from '../../../rig/store/memory.js';
import { Store } from '../../../rig/store/store.js';
import { tempFolder } from '../../../rig/testing/folders.js';
import { openHoldings } from '../../holdings/open.js';
import { renderPath } from '../render.js';
import { routes } from './index.js';
import { comparisonPath, modelPath, sideSegments } from './paths.js';

const MODEL = 'sample <img src=x>';
const store = new Store(memoryBackend());
const suite = await scriptedSuite(store, [{ id: 'login', tags: ['<b>auth'] }, { id: 'layout' }]);
const reworded = await scriptedSuite(store, [{ id: 'login', wording: 'Be brief.' }, { id: 'layout' }]);

async function sideOf(tasks, version, script = () => pass()) {
  const run = await scriptedRun(store, tasks, { models: [{ model: `openai/${version}`, label: MODEL }], script });
  return { run, model: MODEL };
}
const first = await sideOf(suite, 'v1');
const second = await sideOf(suite, 'v2', ({ task }) => (task === 'login' ? fail() : pass()));
const unlike = await sideOf(reworded, 'v2');

const holdings = await openHoldings(store, 'private').current();
const CONFIG = { tool: 'test', title: 'Test', siteUrl: 'https://site.example', artifactUrl: 'https://files.example' };
async function page(path, query = {}, from = holdings, mode = 'private') {
  return (await renderPath(from, { ...CONFIG, mode }, path, new URLSearchParams(query)))?.content.toString();
}

test('the page says what the command says, and names stay text', async () => {
  const html = await page(comparisonPath(first, second));
  const { headline, reasons } = await compareRuns(store, first.run, second.run);
  assert.equal(headline, 'Worse.');
  for (const sentence of [headline, ...reasons]) assert.ok(html.includes(sentence.replaceAll('<', '&lt;')), sentence);
  assert.doesNotMatch(html, /<img src=x|<b>auth|127\.0\.0\.1/);
});

test('unlike runs are explained, and compared only when the reader asks', async () => {
  const query = { baseline: sideSegments(first), candidate: sideSegments(unlike) };
  assert.match(await page('/compare', query), /Not compared.*the prompt differs in login/);
  assert.match(
    await page('/compare', { ...query, unlike: 'shared', margin: '60' }),
    /Not worse by more than 60 points/,
  );
  await assert.rejects(page('/compare', { ...query, margin: 'wide' }), { code: 'bad_input' });
});

test('a history keeps unlike runs apart, and marks the change of version', async () => {
  const html = await page(modelPath(MODEL));
  assert.equal(html.match(/<table/g).length, 2);
  assert.deepEqual(html.match(/\/compare\/[^"]+/g), [comparisonPath(first, second)]);
  assert.match(html, />worse<.*Changed: requested model, reported version/);
  assert.equal(await page(modelPath('nobody')), undefined);
});

test('in public only published runs can be compared, and an export holds every page that it links', async () => {
  const signingKey = join(tempFolder(), 'key');
  for (const { run } of [first, second]) await publishRun(store, run, { signingKey });
  const published = await openHoldings(store, 'public').current();
  assert.equal(await page(comparisonPath(first, unlike), {}, published, 'public'), undefined);

  const paths = routes.flatMap((route) => route.paths(published));
  assert.deepEqual(paths, ['/compare', comparisonPath(first, second), modelPath(MODEL)]);
  for (const path of paths) {
    const html = await page(path, {}, published, 'static');
    assert.ok(!html.includes(unlike.run.slice(0, 12)) && !html.includes('<form'));
    for (const [, link] of html.matchAll(/href="(\/(?:compare|models)[^"]*)"/g)) assert.ok(paths.includes(link), link);
  }
});
