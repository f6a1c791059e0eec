import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { extractArtifact } from '../extract/extract.js';
import { PagePins } from '../libraries/page-pins.js';
import { sampleRegistry, THREE } from '../libraries/testing/sample-registry.js';
import { libraryPinner } from '../libraries/v2/pin.js';
import { frozenTask } from '../testing/tasks.js';
import { taskControls } from './task-controls.js';

const GOOD = '<html><script src="https://unpkg.com/three@0/build/three.js"></script></html>';

/** The conditions of one task's controls, in a store that has resolved its range to `version`. */
async function conditionsWith(version) {
  const folder = tempFolder({ 'controls/cube/good.html': GOOD });
  const { task, store } = await frozenTask(folder, 'cube', { prompt: 'Spin a cube.' });
  await libraryPinner(store, sampleRegistry({ ...THREE, version })).pin(Buffer.from(GOOD));
  const pins = new PagePins({ store, versions: { view: 'view/2' } });
  const probe = { installation: async () => ({}) };
  return taskControls({ store, measures: ['live'], extractArtifact, pins, probe }).recall.conditions(task);
}

test("a pass depends on the libraries that each store gives a task's controls", async () => {
  const conditions = await conditionsWith('0.128.0');
  assert.deepEqual(await conditionsWith('0.128.0'), conditions);
  assert.notDeepEqual(await conditionsWith('0.129.0'), conditions);
});

test('no pass is remembered without a browser', () => {
  assert.equal(taskControls({ probe: null }).recall, undefined);
});
