import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firstAudit, problemsOf } from '../audit/testing/owner.js';
import { unpack } from './unpack.js';

test('the released export passes its audit', async () => {
  const { exported, key } = unpack();
  const audit = await firstAudit(exported, { key });
  assert.deepEqual([audit.verdict, problemsOf(audit)], ['passed', []]);
});
