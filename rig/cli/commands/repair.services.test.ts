import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sampleOfEach, signing, slotsOf } from '../../audit/testing/owner.js';
import { publishRun } from '../../publication/publish.js';
import { repairStore } from '../../publication/repair/repair.js';
import { dropEmpty, pointersOf } from '../../publication/repair/testing/harm.js';
import { verifyStore } from '../../publication/verify/verify.js';
import { unpack } from '../../released/unpack.js';
import { openStore } from '../../store/open.js';
import { readTraces } from '../../store/recovery/traces.js';
import { startS3Server } from '../../store/testing/s3-server.js';
import { keepbench, startKeepbench } from '../../testing/command.js';
import { testEndpoint } from '../../testing/endpoint.js';
import { tempFolder } from '../../testing/folders.js';
import { answerWith, sampleRun } from '../../testing/sample-run.js';

const answer = ({ index }) => ({ answer: answerWith('groundwater', 'good', `again ${index}`) });

async function folderStore() {
  const folder = tempFolder();
  return { folder, ...(await sampleOfEach(await openStore(folder))) };
}

test("the first release's store without its empty files is refused, repaired, and gets its names from a copy", async () => {
  const { store: intact } = unpack();
  const folder = tempFolder();
  cpSync(intact, folder, { recursive: true });
  const [store, original] = [await openStore(folder), await openStore(intact)];
  await dropEmpty(store);
  for (const { status, stderr } of await Promise.all(
    ['verify', 'ls'].map((name) => keepbench([name, '--store', folder])),
  )) {
    assert.equal(status, 1);
    assert.match(stderr, /Next: .*`keepbench repair`/);
  }
  const { status, stdout, stderr } = await keepbench(['repair', '--store', folder]);
  assert.equal(status, 0, stdout);
  assert.match(stdout, /Restored the pointers to 11 runs, .* log heads/);
  assert.match(stderr, /No record holds the names/);
  assert.deepEqual([await pointersOf(store), await store.names('names/')], [await pointersOf(original), []]);

  await dropEmpty(store);
  assert.equal((await keepbench(['verify', '--store', folder, '--repair-from', intact])).status, 0);
  await dropEmpty(store, /^names/);
  assert.deepEqual(
    [await pointersOf(store), await store.names('names/')],
    [await pointersOf(original), await original.names('names/')],
  );
});

test('a run that lost only some pointers is not passed off as unfinished', async () => {
  const { folder, store, run } = await folderStore();
  await dropEmpty(store, /\/slots\/0\//);
  const commands = [['ls'], ['report', run], ['board']];
  for (const { stderr } of await Promise.all(commands.map((args) => keepbench([...args, '--store', folder])))) {
    assert.match(stderr, /has lost pointers of run .*`keepbench repair`/);
  }
});

test('a bucket that lost its empty objects is repaired', async (t) => {
  const s3 = await startS3Server('minio');
  const store = await openStore(s3.store, s3.env);
  t.after(() => s3.close().finally(() => store.close()));
  await publishRun(store, (await sampleOfEach(store)).run, signing);
  const before = await pointersOf(store);
  await dropEmpty(store);
  assert.equal((await verifyStore(store)).ok, false);
  assert.deepEqual([(await repairStore(store)).ok, await pointersOf(store)], [true, before]);
});

test('with one draw record deleted, copy takes the rest and names the run, and resume draws the slot again', async (t) => {
  const { folder, store, run, good } = await folderStore();
  const other = await sampleRun(store, { draws: 1 });
  rmSync(join(folder, 'blobs/sha256', good.entry.draw));
  const to = tempFolder();
  const copied = await keepbench(['copy', run, other, '--store', folder, '--to', to, '--json']);
  const { runs, damaged } = JSON.parse(copied.stdout);
  assert.deepEqual([copied.status, runs[0].run, damaged[0].run], [1, other, run]);
  assert.deepEqual(
    (await verifyStore(await openStore(to))).damage.map(({ object }) => object),
    [good.entry.draw],
  );

  const endpoint = await testEndpoint(t, answer);
  const { status, stderr } = await keepbench(['resume', run, '--store', to, '--base-url', endpoint.baseUrl]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, new RegExp(`Warning: .*lost the record of draw ${good.entry.draw}`));
  const [{ superseded }] = await slotsOf(await openStore(to), run);
  assert.deepEqual([endpoint.requests.length, superseded[0].reason], [2, 'lost']);
});

test('a second resume is refused through a symlink and under another, long TMPDIR, and a kill leaves no socket', async (t) => {
  const { folder, run } = await folderStore();
  const link = join(tempFolder(), 'link');
  symlinkSync(folder, link);
  const [short, long] = [tempFolder(), join(tempFolder(), 'x'.repeat(82))];
  mkdirSync(long);
  const endpoint = await testEndpoint(t, (request) => (request.index === 0 ? new Promise(() => {}) : answer(request)));
  const resume = (store, TMPDIR) =>
    startKeepbench(['resume', run, '--store', store, '--base-url', endpoint.baseUrl], {
      env: { TMPDIR, TSX_DISABLE_CACHE: '1' },
    });
  const first = resume(folder, short);
  t.after(() => first.child.kill('SIGKILL'));
  while (endpoint.requests.length === 0 && first.child.exitCode === null) await sleep(20);
  const second = await resume(link, long).finished;
  assert.deepEqual([second.status, endpoint.requests.length], [2, 1]);
  assert.match(second.stderr, /Another process on this machine/);

  first.child.kill('SIGKILL');
  await first.finished;
  assert.deepEqual(
    readdirSync(short, { withFileTypes: true }).filter((entry) => entry.isSocket()),
    [],
  );
  assert.equal((await resume(link, long).finished).status, 0);
});

test('correct says that it waits for a living publisher, and does not wait for one that was killed', async (t) => {
  const { folder, store, run } = await folderStore();
  await publishRun(store, run, signing);
  // Nobody writes to this pipe, so whoever reads its key there holds the log until it is killed.
  const pipe = join(tempFolder(), 'key.pem');
  execFileSync('mkfifo', [pipe]);
  const correct = (key) =>
    startKeepbench(['correct', run, '--store', folder, '--reason', 'A sample.', '--signing-key', key]);
  const holder = correct(pipe);
  t.after(() => holder.child.kill('SIGKILL'));
  while (!(await readTraces(store)).isSigning && holder.child.exitCode === null) await sleep(20);
  const waiter = correct(signing.signingKey);
  await waiter.printed(/Waiting for another process on this machine/);
  for (const { child, finished } of [waiter, holder]) await (child.kill('SIGKILL') && finished);

  assert.equal((await readTraces(store)).isSigning, true);
  const { status, stderr } = await correct(signing.signingKey).finished;
  assert.deepEqual([status, /Waiting/.test(stderr), (await readTraces(store)).isSigning], [0, false, false]);
});
