import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slotsOf } from '../../audit/testing/owner.js';
import { listRunIds, runKeys } from '../../store/runs.js';
import { killDuring, VICTIMS } from './harness.js';

for (const work of Object.keys(VICTIMS)) {
  const kills = work === 'run' ? 50 : 3;
  test(`${kills} kills at random moments of ${work} lose and double nothing`, async (t) => {
    const tally = await killDuring(work, kills, { seed: 'services' });
    t.diagnostic(JSON.stringify(tally));
    assert.equal(tally.inside, kills);
  });
}

test('the kills fail when a draw is doubled, though the store passes verify', async () => {
  async function sabotage(scene) {
    const store = await scene.open();
    for (const run of await listRunIds(store)) {
      for (const { entry, draw } of await slotsOf(store, run)) {
        const twin = await store.putRecord({ ...draw, startedAt: new Date().toISOString() });
        await store.point(runKeys.draw(run, entry.slot, twin));
      }
    }
  }
  await assert.rejects(killDuring('run', 30, { seed: 'services', sabotage }), /was drawn or scored twice/);
});
