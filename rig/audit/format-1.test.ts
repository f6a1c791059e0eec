import assert from 'node:assert/strict';
import { test } from 'node:test';
import { packagePath } from '../package-files.js';
import { verifyStore } from '../publication/verify/verify.js';
import { summariseRun } from '../report/summary.js';
import { openStore } from '../store/open.js';
import { listRunIds } from '../store/runs.js';
import { exported } from './testing/exported.js';
import { firstAudit, problemsOf } from './testing/owner.js';

// If one of these fails, the code has broken with a released format. Fix the code, never the fixture.
const fixture = (name) => packagePath('rig/audit/fixtures/format-1', name);
const key = fixture('verifier.key');
const store = await openStore(fixture('store'));

test('the store in format 1 verifies, and gives the figures that it was published with', async () => {
  assert.deepEqual((await verifyStore(store)).damage, []);
  const [run] = await listRunIds(store);
  const [{ planned, valid, invalid, passed, redraws }] = (await summariseRun(store, run)).models;
  assert.deepEqual(
    { planned, valid, invalid, passed, redraws },
    { planned: 5, valid: 4, invalid: 1, passed: 2, redraws: 1 },
  );
});

test("its bundle, its store and today's export of it all pass an audit, with its scores recomputed", async () => {
  for (const location of [fixture('run.tar'), fixture('store'), await exported(store)]) {
    const audit = await firstAudit(location, { key });
    assert.deepEqual([problemsOf(audit), audit.corrections.length, audit.checks[4].examined], [[], 3, 3]);
  }
});
