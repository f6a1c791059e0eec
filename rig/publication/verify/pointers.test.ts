import assert from 'node:assert/strict';
import { test } from 'node:test';
import { snapshotOf } from '../../audit/testing/forger.js';
import { copyOf, sampleOfEach } from '../../audit/testing/owner.js';
import { sha256 } from '../../records/hash.js';
import { verifyStore } from './verify.js';

const { store: base, run, good, bad } = await sampleOfEach();
const faultsOf = async (store) => (await verifyStore(store)).damage.map(({ problem }) => problem);

async function faultsWithPointer(keyIn) {
  const store = copyOf(base);
  await store.point(`runs/${run}/${await keyIn(store)}`);
  return faultsOf(store);
}

test("a pointer to another draw's score, another run's draw or snapshot, or a slot past the plan is damage", async () => {
  for (const keyIn of [
    () => `slots/${bad.entry.slot}/${bad.entry.draw}.${good.entry.score}`,
    async (store) => `slots/4/${await store.putRecord({ ...good.draw, slot: 4 })}`,
    async (store) => `slots/0/${await store.putRecord({ ...good.draw, plan: await otherPlan(store) })}`,
    async (store) => `snapshots/${await snapshotOf(store, await otherPlan(store), [])}`,
  ]) {
    assert.deepEqual(await faultsWithPointer(keyIn), ['pointer']);
  }
});

test('a key that only resembles a pointer is passed over', async () => {
  const absent = sha256('absent');
  for (const key of [`slots/0/${absent}.tmp`, `snapshots/${absent}.tmp`, `slots/first/${absent}`]) {
    assert.deepEqual(await faultsWithPointer(() => key), []);
  }
});

async function otherPlan(store) {
  return store.putRecord({ ...(await store.getRecord(run, 'plan')), draws: 5 });
}
