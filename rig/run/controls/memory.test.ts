import assert from 'node:assert/strict';
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { sha256 } from '../../records/hash.js';
import { tempFolder } from '../../testing/folders.js';
import { ControlMemory } from './memory.js';
import { LONGEST_MEMORY_MS, Passes } from './passes.js';

const TASK = { type: 'task', format: 1, id: 'ball', files: { 'controls/good.html': sha256('good') } };
const result = (ok) => ({ name: 'good', measure: 'live', file: null, expected: 'full marks', got: `${ok}`, ok });
const judged = (live) => ({ artifact: sha256('page'), measures: { live } });
const points = (got) => judged({ state: 'scored', points: got, max: 10 });

const newHome = () => Object.assign(process.env, { KEEPBENCH_CACHE: tempFolder(), XDG_STATE_HOME: tempFolder() });
beforeEach(newHome);

const folder = () => join(process.env.KEEPBENCH_CACHE, 'controls');
const passFiles = () => readdirSync(folder()).map((name) => join(folder(), name));

/** One process's controls, under a scorer of a kind made for this test. */
async function session({ task = TASK, versions = {}, sound = true, afresh = false, ...scorer } = {}) {
  const { conditions = { browser: 'a' } } = scorer;
  const counts = { ran: 0, spotChecks: 0 };
  const counting = (name) => async () => {
    counts[name]++;
    return [result(sound)];
  };
  const memory = new ControlMemory(
    { measures: ['code', 'live'], environment: { chromium: '1' }, controls: counting('ran'), ...scorer },
    { conditions: async () => conditions, spotCheck: counting('spotChecks') },
    versions,
  );
  return Object.assign(counts, { memory, results: await memory.controls(task, afresh) });
}

test('a pass is remembered with its results, and the notice says from when', async () => {
  const [first, second] = [await session(), await session()];
  assert.deepEqual([first.ran, first.memory.notice, second.ran], [1, null, 0]);
  assert.deepEqual(second.results, first.results);
  assert.match(second.memory.notice, /1 task: a pass is remembered from \d{4}-\d\d-\d\d \d\d:\d\d UTC/);
});

test('the controls run again after any change to what they depend on', async () => {
  await session();
  const changes = {
    task: { ...TASK, files: { 'controls/good.html': sha256('edited') } },
    versions: { live: 'live/1' },
    measures: ['code'],
    environment: { chromium: '2' },
    conditions: { browser: 'b' },
  };
  for (const [name, value] of Object.entries(changes)) assert.equal((await session({ [name]: value })).ran, 1, name);
  const { execPath } = process;
  process.execPath = '/another/node';
  assert.equal((await session().finally(() => Object.assign(process, { execPath }))).ran, 1);
});

test('nothing is remembered under conditions that cannot be seen', async () => {
  await session({ conditions: null });
  assert.equal((await session({ conditions: null })).ran, 1);
});

test('a failure is never remembered, and ends the memory of a pass', async () => {
  await session();
  assert.equal((await session({ afresh: true, sound: false })).ran, 1);
  assert.deepEqual(passFiles(), []);
  assert.equal((await session({ sound: false })).results[0].ok, false);
});

test('a damaged, edited or renamed pass skips nothing', async () => {
  const other = { conditions: { browser: 'b' } };
  await session(other);
  const [another] = passFiles();
  await session();
  const path = passFiles().find((each) => each !== another);
  const damages = {
    empty: () => writeFileSync(path, ''),
    cut: () => writeFileSync(path, readFileSync(path).subarray(0, 100)),
    edited: () => writeFileSync(path, String(readFileSync(path)).replace('full marks', 'a pass')),
    renamed: () => copyFileSync(another, path),
    folder: () => [rmSync(path), mkdirSync(path)],
  };
  for (const [name, damage] of Object.entries(damages)) {
    assert.equal((await session()).ran, 0, name);
    damage();
    assert.equal((await session()).ran, 1, name);
  }
});

test('a cache that was made under another secret skips nothing', async () => {
  await session();
  const made = folder();
  newHome();
  await session({ conditions: { browser: 'b' } });
  cpSync(made, folder(), { recursive: true });
  assert.equal((await session()).ran, 1);
});

test('a pass that is too old, or from the future, is not used', async () => {
  const [passes, key] = [new Passes(), sha256('key')];
  await passes.note(key, [result(true)]);
  const foundAfter = (ms) => passes.find(key, Date.now() + ms) !== null;
  assert.deepEqual([0, LONGEST_MEMORY_MS, -3_600_000].map(foundAfter), [true, false, false]);
});

test('a home that cannot be written costs only time', async () => {
  process.env.KEEPBENCH_CACHE = join(tempFolder({ file: '' }), 'file');
  assert.deepEqual((await session()).results, [result(true)]);
  assert.equal((await session()).ran, 1);
});

test('under a remembered pass, the first lost point waits for one spot check', async () => {
  const [real, remembered] = [await session(), await session()];
  await real.memory.confirm(TASK, points(0));
  await remembered.memory.confirm(TASK, points(10));
  assert.deepEqual([real.spotChecks, remembered.spotChecks], [0, 0]);
  await Promise.all([9, 0].map((got) => remembered.memory.confirm(TASK, points(got))));
  assert.equal(remembered.spotChecks, 1);
});

test('a scorer that has broken since gives no zero, and its pass is forgotten', async () => {
  for (const judgement of [points(0), judged({ state: 'check_failed', why: 'No tab.' })]) {
    assert.equal((await session()).ran, 1);
    const { memory } = await session({ sound: false });
    await assert.rejects(memory.confirm(TASK, judgement), { code: 'control_failed', message: /passed earlier/ });
    await assert.rejects(memory.confirm(TASK, points(5)), { code: 'control_failed' });
  }
});
