import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { verifyStore } from '../publication/verify/verify.js';
import { seededRandom } from '../stats/random.js';
import { openStore } from '../store/open.js';
import { readSlots } from '../store/slots.js';
import { startS3Server } from '../store/testing/s3-server.js';
import { keepbench, startKeepbench } from '../testing/command.js';
import { testEndpoint } from '../testing/endpoint.js';
import { tempFolder } from '../testing/folders.js';
import { answerWith } from '../testing/sample-run.js';

const DRAWS = 200;
const CONCURRENCY = 2;

/** A planned run of 200 draws, and the checks that must hold whatever is done to it. */
async function plannedRun(t, location, storeEnv = {}) {
  const random = seededRandom(t.name);
  const hooks = { onRequest: () => {} };
  const endpoint = await testEndpoint(t, async ({ index }) => {
    await hooks.onRequest(index);
    await sleep(random.int(0, 15));
    return { answer: answerWith('groundwater', 'good', index) };
  });
  const env = { ...storeEnv, KEEPBENCH_STORE: location, KEEPBENCH_SPOOL: tempFolder() };
  const plan = ['run', 'simulations', '--task', 'groundwater', '--draws', `${DRAWS}`, '--no-browser', '--plan-only'];
  const planned = await keepbench([...plan, '--model', 'openai/m', '--base-url', endpoint.baseUrl], { env });
  assert.equal(planned.status, 0, planned.stderr);
  const run = planned.stdout.trim();
  const store = await openStore(location, env);
  t.after(() => store.backend.close());
  const kept = new Map();

  async function assertSound() {
    assert.deepEqual((await verifyStore(store)).damage, []);
    const now = new Map();
    for await (const { entry } of readSlots(store, run)) {
      assert.deepEqual(entry.superseded, [], 'a finished draw was asked for again');
      now.set(entry.slot, entry.draw);
    }
    for (const [slot, draw] of kept) assert.equal(now.get(slot), draw, 'a finished draw was lost');
    for (const [slot, draw] of now) kept.set(slot, draw);
    return endpoint.requests.length - now.size;
  }

  const resume = (...flags) =>
    startKeepbench(['resume', run, '--concurrency', `${CONCURRENCY}`, '--json', ...flags], { env });

  /** Kills the processes shortly after their first or second request, and returns how many were still running. */
  async function killSoon(running) {
    const target = endpoint.requests.length + random.int(0, 1);
    await Promise.race([
      new Promise((reached) => {
        hooks.onRequest = (index) => index >= target && reached();
      }),
      Promise.all(running.map(({ finished }) => finished)),
    ]);
    await sleep(random.int(0, 30));
    for (const { child } of running) child.kill('SIGKILL');
    const ends = await Promise.all(running.map(({ finished }) => finished));
    // Requests that were already on their way still arrive.
    await sleep(50);
    return ends.filter(({ status }) => status === null).length;
  }

  async function assertFinishes() {
    const { status, stdout, stderr } = await resume().finished;
    assert.equal(status, 0, stderr);
    const { results, draws } = JSON.parse(stdout);
    assert.deepEqual([results[0].valid, results[0].passed], [DRAWS, DRAWS]);
    assert.equal(new Set(draws.map(({ artifact }) => artifact)).size, DRAWS);
    return assertSound();
  }

  return { hooks, endpoint, resume, killSoon, assertSound, assertFinishes };
}

async function killRepeatedly(t, run, rounds, start) {
  let repeated = 0;
  let kills = 0;
  for (let round = 0; round < rounds; round++) {
    const killed = await run.killSoon(start());
    const nowRepeated = await run.assertSound();
    assert.ok(nowRepeated - repeated <= killed * CONCURRENCY, 'more was repeated than was in flight');
    repeated = nowRepeated;
    kills += killed;
  }
  t.diagnostic(`${kills} kills, ${repeated} requests repeated`);
  return { repeated };
}

async function s3For(t) {
  const s3 = await startS3Server('minio');
  t.after(() => s3.close());
  return s3;
}

test('a run outlives its S3 server, and no answer is asked for twice', async (t) => {
  const s3 = await s3For(t);
  const run = await plannedRun(t, s3.store, s3.env);
  const { repeated } = await killRepeatedly(t, run, 4, () => [run.resume()]);
  const outageAt = run.endpoint.requests.length + 40;
  run.hooks.onRequest = (index) => index === outageAt && s3.stop();
  const { status, stderr } = await run.resume().finished;
  assert.equal(status, 4, stderr);
  assert.match(stderr, /Answers that could not be stored wait in/);
  assert.ok(run.endpoint.requests.length < outageAt + 20, 'it went on asking');
  await s3.start();
  await run.assertSound();
  assert.equal(await run.assertFinishes(), repeated);
});

test('four shards fill one bucket at once, through kills', async (t) => {
  const s3 = await s3For(t);
  const run = await plannedRun(t, s3.store, s3.env);
  const shards = () => [1, 2, 3, 4].map((index) => run.resume('--shard', `${index}/4`));
  const { repeated } = await killRepeatedly(t, run, 3, shards);
  for (const { status, stderr } of await Promise.all(shards().map(({ finished }) => finished)))
    assert.equal(status, 0, stderr);
  assert.equal(run.endpoint.requests.length, DRAWS + repeated);
  assert.equal(await run.assertFinishes(), repeated);
});

test('a full disk gives one message, and resume finishes once there is room', {
  skip: process.getuid?.() !== 0 && 'mounting a small disk needs root',
}, async (t) => {
  const disk = tempFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', disk]);
  t.after(() => execFileSync('umount', ['--lazy', disk]));
  const run = await plannedRun(t, disk);
  const { status, stderr } = await run.resume().finished;
  assert.equal(status, 4, stderr);
  assert.match(stderr, /^keepbench: .*no space left.*\nNext: The disk is full.*\n$/);
  await run.assertSound();
  execFileSync('mount', ['-o', 'remount,size=64m', disk]);
  assert.equal(await run.assertFinishes(), 0);
});
