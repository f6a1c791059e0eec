import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { sampleRun } from '../testing/sample-run.js';
import { signEntries, withMeasure } from './testing/forger.js';
import { bundleFile, firstAudit, problemsOf, slotsOf } from './testing/owner.js';

test('--deep confirms honest live and physics scores, and reports a changed one with the difference', async () => {
  const store = new Store(memoryBackend());
  const run = await sampleRun(store, { draws: 2, browser: true });
  const [honest, other] = await slotsOf(store, run);
  assert.deepEqual(
    Object.values(honest.score.measures).map(({ state }) => state),
    ['scored', 'scored', 'scored'],
  );
  const forged = await withMeasure(store, other, 'physics', { points: 0, passed: false });
  await signEntries(store, run, [honest.entry, forged]);
  const bundle = await bundleFile(store, run);

  const shallow = await firstAudit(bundle);
  assert.deepEqual([shallow.verdict, shallow.checks[4].takenOnTrust], ['passed', 4]);

  const deep = await firstAudit(bundle, { deep: true });
  const [problem, ...others] = problemsOf(deep);
  assert.deepEqual([deep.verdict, deep.checks[4].takenOnTrust, others], ['inconclusive', 0, []]);
  assert.match(
    problem,
    new RegExp(`^scores inconclusive ${forged.score}: The physics score .* as 0/\\d+ .*comes out as [1-9]`),
  );
});
