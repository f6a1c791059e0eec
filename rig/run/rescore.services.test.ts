import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canvasPage } from '../kinds/simulation/browser/testing/pages.js';
import { sha256 } from '../records/hash.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { tempFolder } from '../testing/folders.js';
import { Judge } from './judge.js';

test('scoring again without asking for the knock-out keeps it, and finds nothing new', async () => {
  const store = new Store(memoryBackend());
  const suite = 'name: toys\ntasks:\n  - { id: drop, prompt: Drop a ball., terms: [gravity] }\n';
  const { tasks } = await loadSuite(tempFolder({ 'suite.yaml': suite }), store);
  const page = `${canvasPage('const gravity = 3; loop((n) => ball(n * gravity))', '<html>')}</html>`;
  const draw = { id: sha256('draw'), plan: sha256('plan'), slot: 0, task: 'drop', answer: await store.putBlob(page) };
  const score = (options, earlier) =>
    Judge.with(store, tasks, options, (judge) => judge.scoreDraw({ ...draw, earlier }));

  await score({ knockout: true }, null);
  const [pointer] = await store.names(`runs/${draw.plan}/`);
  const first = pointer.slice(-64);
  assert.equal((await store.getRecord(first, 'score')).measures.live.details.knockout.length, 1);
  assert.equal(await score({}, first), false);
});
