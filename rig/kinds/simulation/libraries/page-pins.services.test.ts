import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { simulation } from '../kind.js';
import { frozenTask, submission } from '../testing/tasks.js';
import { pinsVersion } from '../view/pins.js';
import { serveRegistry } from './testing/registry-server.js';
import { THREE } from './testing/sample-registry.js';

const pageOn = (version) => `<!doctype html><html><script src="https://unpkg.com/three@${version}"></script></html>`;
const FIELDS = { prompt: 'Drop a ball.', terms: ['gravity'] };

test("without a browser, a page gets its view's pins unless its task forbids them", async (t) => {
  const registry = await serveRegistry(THREE);
  t.after(registry.close);
  Object.assign(process.env, { npm_config_registry: registry.env.npm_config_registry, npm_config_cache: tempFolder() });
  const folder = tempFolder({ 'controls/drop/good.html': pageOn('0.128.0') });
  const { task, store } = await frozenTask(folder, 'drop', FIELDS);
  const filesUnder = async (view, earlier = {}, under = task, version = '0.128.0') => {
    const scorer = await simulation.openScorer({ store, browser: false, versions: { view } });
    t.after(() => scorer.close());
    return (await scorer.score(under, submission(pageOn(version), { files: earlier }))).files;
  };

  const first = await filesUnder('view/1');
  const second = await filesUnder('view/2', first);
  assert.deepEqual([pinsVersion(first), pinsVersion(second)], [1, 2]);
  assert.ok(second['lib/three@0.128.0/build/three.js']);
  assert.deepEqual(await filesUnder('view/1', second), first);

  const strict = (await frozenTask(folder, 'drop', { ...FIELDS, libraries: 'forbidden' })).task;
  assert.deepEqual(await filesUnder('view/2', second, strict), {});

  registry.close();
  process.env.npm_config_cache = tempFolder();
  assert.deepEqual(await filesUnder('view/2', {}, task, '0.129.0'), {});
});
