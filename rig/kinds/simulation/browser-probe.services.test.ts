import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempFolder } from '../../testing/folders.js';
import { canvasPage } from './browser/testing/pages.js';
import { simulation } from './kind.js';
import { serveRegistry } from './libraries/testing/registry-server.js';
import { THREE } from './libraries/testing/sample-registry.js';
import { frozenTask, submission } from './testing/tasks.js';

const pageOn = (version) =>
  `${canvasPage(
    'const gravity = THREE.colour.length; loop((n) => ball(n * gravity))',
    `<html><script src="https://unpkg.com/three@${version}/build/three.js"></script>`,
  )}</html>`;
const PAGE = pageOn('0.128.0');
const FIELDS = { prompt: 'Drop a ball.', terms: ['gravity'] };

test('a library is fetched for a run, is forbidden where the suite says so, and is never fetched for an audit', async (t) => {
  const registry = await serveRegistry(THREE);
  t.after(registry.close);
  Object.assign(process.env, { npm_config_registry: registry.env.npm_config_registry, npm_config_cache: tempFolder() });
  const folder = tempFolder({ 'controls/drop/good.html': PAGE });
  const { task, store } = await frozenTask(folder, 'drop', FIELDS);
  const scorer = await simulation.openScorer({ store, browser: true });
  t.after(() => scorer.close());

  const { measures, files } = await scorer.score(task, submission(PAGE));
  assert.equal(measures.live.points, 5);
  assert.deepEqual(measures.live.details.libraries, ['three@0.128.0']);
  assert.equal(measures.live.details.knockout, undefined);

  const strict = (await frozenTask(folder, 'drop', { ...FIELDS, libraries: 'forbidden' })).task;
  assert.equal((await scorer.score(strict, submission(PAGE))).measures.live.points, 0);

  registry.close();
  process.env.npm_config_cache = tempFolder();
  assert.equal((await scorer.score(task, submission(pageOn('0.129.0')))).measures.live.state, 'check_failed');

  const audit = await simulation.openScorer({ store, browser: true, untrusted: true, knockout: true });
  t.after(() => audit.close());
  const again = (await audit.score(task, submission(PAGE, { files }))).measures.live;
  const { knockout, ...details } = again.details;
  assert.deepEqual({ ...again, details }, measures.live);
  assert.equal(knockout[0].result, 'changes the picture');
  const control = (await audit.controls(task)).find(({ name, measure }) => name === 'good' && measure === 'live');
  assert.match(control.got, /cannot be rechecked/);
});
