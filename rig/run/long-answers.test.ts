import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { slotsOf } from '../audit/testing/owner.js';
import { KeepbenchError } from '../records/errors.js';
import { memoryBackend } from '../store/memory.js';
import { listRunIds } from '../store/runs.js';
import { spoolFolder, uploadSpool } from '../store/spool.js';
import { Store } from '../store/store.js';
import { tempFolder } from '../testing/folders.js';
import { longAnswer } from '../testing/long-answer.js';
import { sampleRun } from '../testing/sample-run.js';

/** A run of one draw, whose store goes away while the model answers. */
async function losingTheStore(spool) {
  process.env.KEEPBENCH_SPOOL = spool;
  const backend = memoryBackend();
  let isAway = false;
  const unlessAway = (method) => (key, bytes) =>
    isAway && !key.startsWith('private/')
      ? Promise.reject(new KeepbenchError('store_failed', 'The disk is full.', 'Free some space.'))
      : backend[method](key, bytes);
  const reply = () => {
    isAway = true;
    return longAnswer(0);
  };
  const failing = new Store({ ...backend, put: unlessAway('put'), has: unlessAway('has') });
  const error = await sampleRun(failing, { draws: 1, reply }).catch((thrown) => thrown);
  const store = new Store(backend);
  return { error, store, run: (await listRunIds(store))[0] };
}

test('a long answer that the store cannot take waits on this machine, and reaches it compressed', async () => {
  const { error, store, run } = await losingTheStore(tempFolder());
  assert.match(error.fix, /Answers that could not be stored wait in/);
  assert.equal(await uploadSpool(store, spoolFolder(run)), 1);
  const [{ draw }] = await slotsOf(store, run);
  for (const hash of [draw.wire, draw.reasoning]) assert.equal((await store.getStored(hash)).compressed, true);
});

test('an answer that can be kept nowhere is said to be lost', async () => {
  const { error } = await losingTheStore(join(tempFolder({ file: 'in the way' }), 'file'));
  assert.match(error.fix, /1 answer could be kept neither there nor in/);
});
