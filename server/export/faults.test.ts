import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs, { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { firstAudit, problemsOf } from '../../rig/audit/testing/owner.js';
import { HEADS_PREFIX } from '../../rig/publication/log/heads.js';
import { asFirstRelease } from '../../rig/publication/repair/testing/harm.js';
import { verifyStore } from '../../rig/publication/verify/verify.js';
import { openStore } from '../../rig/store/open.js';
import { SIGNING_PREFIX } from '../../rig/store/recovery/traces.js';
import { BLOB_PREFIX, Store } from '../../rig/store/store.js';
import { filesUnder, tempFolder } from '../../rig/testing/folders.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { correct, newStore, publish, serveSite } from '../testing/site.js';
import { exportArchive } from './export.js';
import { contentsOf } from './testing/contents.js';

async function published(store = newStore()) {
  const made = await madeUpRun(store, { models: { a: 'PF' } });
  await publish(store, made.run);
  return { store, ...made };
}

test('a second export to one folder, through a link too, says that it waits, and its withdrawal stands', async () => {
  const { store, run, draws } = await published();
  const [folder, link] = [tempFolder(), join(tempFolder(), 'link')];
  symlinkSync(folder, link);
  const told = [];
  let second;
  // The first export has read the log and is copying an answer when the draw is withdrawn and exported.
  const get = async (key) => {
    if (key.endsWith(draws[0].record.answer) && !second) {
      await correct(store, run, { reason: 'It named a person.', withdraw: [draws[0].id] });
      await new Promise((goOn) => {
        second = exportArchive(store, link, { onWarning: (message) => goOn(told.push(message)) }).finally(goOn);
      });
    }
    return store.backend.get(key);
  };
  await exportArchive(new Store({ ...store.backend, get }), folder);
  await second;
  assert.deepEqual(told, [`Waiting for another export to ${link}.`]);
  assert.ok(!filesUnder(folder).some(({ bytes }) => bytes.includes(`Slot 0 of ${run}`)));
  assert.match(readFileSync(join(folder, 'site/log/checkpoint'), 'utf8'), /\n2\n/);
});

test('after every step of an export, its checkpoint has all its blobs and nothing that it withdraws', async (t) => {
  const { store, run, draws } = await published();
  const folder = tempFolder();
  await exportArchive(store, folder);
  await correct(store, run, { reason: 'It named a person.', withdraw: [draws[0].id] });
  const site = (file) => join(folder, 'site', file);
  writeFileSync(site(`runs/${run}/bundle.tar`), `A bundle of an earlier export, with Slot 0 of ${run}`);
  const states = new Set();
  const look = () => {
    const size = existsSync(site('log/checkpoint')) && readFileSync(site('log/checkpoint'), 'utf8').split('\n')[1];
    states.add(size);
    const withdrawn = [draws[0].record.answer, draws[0].score.artifact];
    if (size === '1') assert.ok(withdrawn.every((hash) => existsSync(site(BLOB_PREFIX + hash))));
    if (size === '2') assert.ok(!filesUnder(folder).some(({ bytes }) => bytes.includes(`Slot 0 of ${run}`)));
  };
  // These two calls are how the folder changes, and they still do all that they did.
  for (const call of ['renameSync', 'rmSync']) {
    const real = fs[call];
    t.mock.method(fs, call, (...args) => {
      real(...args);
      look();
    });
  }
  syncBuiltinESMExports();
  t.after(() => {
    t.mock.restoreAll();
    syncBuiltinESMExports();
  });
  await exportArchive(store, folder);
  assert.deepEqual([...states], ['1', false, '2']);
});

test("a withdrawal in the first release's store is not undone by the loss of its head, in an export or on a site", async (t) => {
  const folder = tempFolder();
  const { store, run, draws } = await published(await openStore(folder));
  await correct(store, run, { reason: 'It named a person.', withdraw: [draws[0].id] });
  await asFirstRelease(store);
  await exportArchive(await openStore(folder), tempFolder());
  await store.backend.remove(HEADS_PREFIX + (await store.names(HEADS_PREFIX)).at(-1));
  await store.point(`${SIGNING_PREFIX}1-killed`);

  const needsRepair = { code: 'corrupt', fix: /keepbench repair/ };
  await assert.rejects(exportArchive(await openStore(folder), tempFolder()), needsRepair);
  await assert.rejects(serveSite(t, await openStore(folder), { public: true }), needsRepair);
});

test('a note that the first release was killed in signing stops no export, and one that lost its head does', async () => {
  const { store, run } = await published();
  await correct(store, run, { reason: 'A note.' });
  await store.backend.remove(HEADS_PREFIX + (await store.names(HEADS_PREFIX)).at(-1));
  await assert.rejects(exportArchive(await asFirstRelease(store), tempFolder()), { code: 'corrupt' });
  await store.point(`${SIGNING_PREFIX}1-killed`);
  assert.equal((await exportArchive(new Store(store.backend), tempFolder())).runs, 1);
});

test('a folder that holds only clutter is taken for empty, and the clutter stays', async () => {
  const clutter = ['site/.DS_Store', 'site/Thumbs.db', 'site/CNAME', 'site/.git/HEAD', 'artifacts/desktop.ini'];
  const folder = tempFolder(Object.fromEntries([...clutter, 'site/runs/.DS_Store'].map((file) => [file, 'x'])));
  assert.equal((await exportArchive((await published()).store, folder)).runs, 1);
  assert.ok(clutter.every((file) => existsSync(join(folder, file))));
});

test('an export whose memory cannot be kept is whole, and says so', async (t) => {
  const cache = process.env.KEEPBENCH_CACHE;
  t.after(() => Object.assign(process.env, { KEEPBENCH_CACHE: cache }));
  process.env.KEEPBENCH_CACHE = join(tempFolder({ file: '' }), 'file');
  const told = [];
  const { site } = await exportArchive(newStore(), tempFolder(), { onWarning: (message) => told.push(message) });
  assert.match(told.join(), /make every page again.*KEEPBENCH_CACHE/);
  assert.ok(existsSync(join(site, 'index.html')));
});

function clonedOnWindows(folder) {
  const env = { PATH: process.env.PATH, HOME: tempFolder(), GIT_CONFIG_NOSYSTEM: '1' };
  const settings = ['core.autocrlf=true', 'user.name=test', 'user.email=test@example.org'].flatMap((each) => [
    '-c',
    each,
  ]);
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: folder, env, stdio: 'pipe' });
  const clone = tempFolder();
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'All'], ['clone', '.', clone]]) git(...args);
  for (const each of [folder, clone]) rmSync(join(each, '.git'), { recursive: true });
  return clone;
}

test('a store and an export survive core.autocrlf, and where they did not, the error names the cause and the fix', async () => {
  const both = tempFolder();
  const { store, draws } = await published(await openStore(join(both, 'store')));
  await exportArchive(store, join(both, 'export'));
  const kept = clonedOnWindows(both);
  assert.deepEqual(contentsOf(join(kept, 'export')), contentsOf(join(both, 'export')));
  assert.deepEqual((await verifyStore(await openStore(join(kept, 'store')))).damage, []);

  // As the first release left them.
  for (const folder of ['store', 'export/site', 'export/artifacts']) rmSync(join(both, folder, '.gitattributes'));
  const changed = clonedOnWindows(both);
  const advice = /line endings were changed.*core\.autocrlf.*`\* -text`/;
  const damaged = await openStore(join(changed, 'store'));
  await assert.rejects(damaged.getBlob(draws[0].record.answer), advice);
  assert.match((await verifyStore(damaged)).damage[0].message, advice);
  for (const place of ['store', 'export']) assert.match(problemsOf(await firstAudit(join(changed, place)))[0], advice);

  await exportArchive(store, join(changed, 'export'));
  assert.deepEqual(contentsOf(join(changed, 'export')), contentsOf(join(kept, 'export')));
});
