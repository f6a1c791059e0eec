import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { auditText } from '../audit/audit-text.js';
import { exported } from '../audit/testing/exported.js';
import { copyOf, firstAudit, problemsOf, sampleOfEach, signing } from '../audit/testing/owner.js';
import { copyRun } from '../store/copy.js';
import { memoryBackend } from '../store/memory.js';
import { openStore } from '../store/open.js';
import { runKeys } from '../store/runs.js';
import { Store } from '../store/store.js';
import { keepbenchHere } from '../testing/command-here.js';
import { tempFolder } from '../testing/folders.js';
import { publishRun } from './publish.js';
import { readPublication } from './read-publication.js';
import { retireRun } from './retire.js';
import { publishedRetirement, storedRetirement } from './retirement.js';
import { verifyStore } from './verify/verify.js';

const { store: original, run } = await sampleOfEach();
const retire = (store, options = { reason: 'A smoke test.' }) => retireRun(store, run, { ...signing, ...options });
const told = async (store) => publishedRetirement(await readPublication(store), run)?.reason ?? null;
const seen = async (store) => (await storedRetirement(store, await readPublication(store), run))?.reason ?? null;

async function publishedCopy() {
  const store = copyOf(original);
  await publishRun(store, run, signing);
  return store;
}

test('retiring a private run deletes nothing, signs nothing, and is undone however quickly', async () => {
  const store = copyOf(original);
  const before = await store.names('');
  await assert.rejects(retire(store, { reason: ' ' }), /needs a reason/);
  assert.equal((await retire(store, { undo: true })).changed, false);
  for (let round = 0; round < 5; round++) {
    assert.equal((await retire(store, { reason: `Junk ${round}.` })).changed, true);
    assert.equal((await retire(store)).changed, false);
    assert.equal(await seen(store), `Junk ${round}.`);
    await retire(store, { undo: true });
    assert.equal(await seen(store), null);
  }
  const after = await store.names('');
  assert.ok(before.every((key) => after.includes(key)));
  assert.equal((await readPublication(store)).size, 0);
  assert.equal((await verifyStore(store)).ok, true);
});

test('retiring a published run, and bringing it back, are corrections that the audit follows', async () => {
  const store = await publishedCopy();
  await retire(store);
  const retired = await firstAudit(await exported(store));
  assert.deepEqual(problemsOf(retired), []);
  assert.deepEqual(
    retired.leaderboards.flatMap(({ standings }) => standings),
    [],
  );
  assert.match(auditText(retired), /retired: A smoke test\./);

  await retire(store, { undo: true });
  const back = await firstAudit(await exported(store));
  assert.deepEqual(problemsOf(back), []);
  assert.equal(back.leaderboards[0].standings[0].judged, 2);
  assert.deepEqual(
    back.corrections.map(({ record }) => record.retired),
    [true, false],
  );
});

test('a run that was retired in private is published as retired, and one that was brought back as any other', async () => {
  const store = copyOf(original);
  await retire(store);
  const result = await publishRun(store, run, signing);
  assert.deepEqual([result.published, result.retired, await told(store)], ['run', true, 'A smoke test.']);
  assert.match(result.warnings.join('\n'), /counts on no board/);
  assert.equal((await publishRun(store, run, signing)).published, 'nothing');
  await retire(store, { undo: true });
  assert.deepEqual([await told(store), await seen(store)], [null, null]);

  const other = copyOf(original);
  await retire(other);
  await retire(other, { undo: true });
  await publishRun(other, run, signing);
  assert.deepEqual((await readPublication(other)).corrections, []);
});

test('a kill at any write leaves the owner and readers agreeing, and the command can be given again', async () => {
  const published = await publishedCopy();
  let kills = 0;
  for (let allowed = 0; ; allowed++) {
    const store = copyOf(published);
    let writes = 0;
    const put = (key, bytes) =>
      writes++ < allowed ? store.backend.put(key, bytes) : Promise.reject(new Error('killed'));
    if (await retire(new Store({ ...store.backend, put })).catch(() => null)) break;
    kills++;
    assert.equal(await seen(store), await told(store));
    await retire(store);
    assert.equal((await readPublication(store)).corrections.length, 1);
  }
  assert.ok(kills >= 4);
});

test('without the signing key a published run stays as it is', async () => {
  const store = await publishedCopy();
  await assert.rejects(retire(store, { reason: 'Junk.', signingKey: join(tempFolder(), 'none.pem') }), /key/);
  assert.equal(await seen(store), null);
});

test('a retirement that is copied in reaches readers with the next publish', async () => {
  const [store, elsewhere] = [await publishedCopy(), new Store(memoryBackend())];
  await copyRun(store, elsewhere, run);
  await retire(elsewhere);
  await copyRun(elsewhere, store, run);
  assert.deepEqual([await seen(store), await told(store)], ['A smoke test.', null]);
  assert.equal((await publishRun(store, run, signing)).published, 'retirement');
  assert.equal(await told(store), 'A smoke test.');
});

test("a pointer to another run's retirement is damage", async () => {
  const store = copyOf(original);
  await retire(store);
  const [id] = await store.names(runKeys.retirements(run));
  const foreign = await store.putRecord({ ...(await store.getRecord(id, 'correction')), runs: ['0'.repeat(64)] });
  await store.point(runKeys.retirements(run) + foreign);
  assert.deepEqual(
    (await verifyStore(store)).damage.map(({ object }) => object),
    [runKeys.retirements(run) + foreign],
  );
});

test('the commands retire a published run, and its copy, which has no log, is retired too', async () => {
  const [from, to] = [tempFolder(), tempFolder()];
  const store = await openStore(from);
  await copyRun(original, store, run);
  await publishRun(store, run, signing);
  const flags = ['--store', from, '--signing-key', signing.signingKey];
  const { stdout } = await keepbenchHere(['retire', run.slice(0, 8), '--reason', 'Junk.', ...flags]);
  assert.match(stdout, /Retired run .*\n.*told by correction/);
  assert.equal((await keepbenchHere(['copy', '--store', from, '--to', to])).status, 0);
  assert.equal(await seen(await openStore(to)), 'Junk.');
});
