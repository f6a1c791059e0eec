import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keepbench } from '../testing/command.js';
import { unpack } from './unpack.js';

test('the released export passes its audit', async () => {
  const { exported, key } = unpack();
  const { status, stdout, stderr } = await keepbench(['audit', exported, '--key', key]);
  assert.equal(status, 0, stdout + stderr);
});
