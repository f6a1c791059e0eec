import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { create, extract } from 'tar';
import { copyOfFolder, exported } from '../../audit/testing/exported.js';
import { bundleFile, copyOf, firstAudit, problemsOf, sampleOfEach, signing } from '../../audit/testing/owner.js';
import { hostFolder } from '../../audit/testing/static-host.js';
import { tempFolder } from '../../testing/folders.js';
import { correctRun } from '../correct.js';
import { publishRun } from '../publish.js';
import { folderArchive } from './folder.js';
import { rootOfUrl, webArchive } from './web.js';

const { store, run, good } = await sampleOfEach();
await publishRun(store, run, signing);
const site = join(await exported(store), 'site');

async function hosted(t, meddle, path = '/') {
  const host = await hostFolder(site, meddle);
  const archive = webArchive(rootOfUrl(host.url + path));
  t.after(() => Promise.all([archive.close(), host.close()]));
  return { host, archive };
}

test('a redirect to another server, or out of the sub-path, is not followed', async (t) => {
  const { host: bystander } = await hosted(t);
  const redirect = (path, response) => {
    const location = path.endsWith('far') ? `${bystander.url}/bench/log/key` : '/admin';
    return !!response.writeHead(302, { location }).end();
  };
  const { host, archive } = await hosted(t, redirect, '/bench');
  for (const path of ['far', 'near']) await assert.rejects(archive.get(path, 100), /redirects outside the archive/);
  assert.deepEqual([bystander.requested, host.requested], [[], ['/bench/far', '/bench/near']]);
});

test('an endless file and a small one that inflates are cut off at the limit', async (t) => {
  const { archive } = await hosted(t, (path, response) => {
    if (path === '/inflating')
      return !!response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(1e6)));
    const write = () => response.write(Buffer.alloc(65_536), (error) => error || setImmediate(write));
    write();
    return true;
  });
  await assert.rejects(archive.get('endless', 1e6), { code: 'over_limit' });
  await assert.rejects(archive.get('inflating', 1e6 - 1), { code: 'over_limit' });
  assert.equal((await archive.get('inflating', 1e6)).length, 1e6);
});

test('a server that fails part way makes the audit inconclusive, and one that fails once does not', async (t) => {
  let failures = Number.POSITIVE_INFINITY;
  const { host } = await hosted(
    t,
    (path, response) => path.endsWith(good.draw.wire) && failures-- > 0 && !!response.writeHead(503).end(),
  );
  const audit = await firstAudit(host.url);
  assert.equal(audit.verdict, 'inconclusive');
  assert.match(problemsOf(audit).join(), new RegExp(`${good.draw.wire}: HTTP 503`));
  failures = 1;
  assert.equal((await firstAudit(host.url)).verdict, 'passed');
});

test('a correction published during the audit makes it inconclusive, not failed', async (t) => {
  const [shown, longer] = [copyOfFolder(site), copyOf(store)];
  await correctRun(longer, run, { ...signing, reason: 'A note.' });
  const next = join(await exported(longer), 'site');
  const host = await hostFolder(shown, (path) => {
    if (path.endsWith(good.draw.wire)) cpSync(next, shown, { recursive: true });
    return false;
  });
  t.after(() => host.close());
  const { verdict, checks } = await firstAudit(host.url);
  assert.equal(verdict, 'inconclusive');
  assert.match(checks[5].notes.join(), /log grew during this audit/);
});

test('an address with no archive is bad input, not a verdict', async (t) => {
  const { host } = await hosted(t);
  await assert.rejects(firstAudit(`${host.url}/elsewhere`), { code: 'not_found' });
  await assert.rejects(firstAudit(tempFolder()), { code: 'not_found' });
  await assert.rejects(firstAudit(join(tempFolder({ 'a.txt': 'Hello.' }), 'a.txt')), /not a keepbench bundle/);
});

test('a folder gives nothing from outside itself', async () => {
  const parent = tempFolder({ 'private.txt': 'Private.', 'export/inside.txt': 'Public.' });
  symlinkSync(join(parent, 'private.txt'), join(parent, 'export', 'link.txt'));
  const archive = await folderArchive(join(parent, 'export'));
  assert.deepEqual(
    [String(await archive.get('inside.txt', 100)), await archive.get('link.txt', 100)],
    ['Public.', null],
  );
  await assert.rejects(archive.get('../private.txt', 100), /not allowed/);
  await assert.rejects(archive.get('inside.txt', 3), { code: 'over_limit' });
});

test("an export's site folder is not followed when it is a link", async () => {
  const folder = tempFolder();
  symlinkSync(site, join(folder, 'site'));
  await assert.rejects(firstAudit(folder), { code: 'not_found' });
});

test('a bundle is an ordinary tar file, and passes after another program has packed it again', async () => {
  const [cwd, file] = [tempFolder(), join(tempFolder(), 'again.tar')];
  await extract({ file: await bundleFile(store, run), cwd });
  await create({ file, cwd }, ['.']);
  assert.equal((await firstAudit(file)).verdict, 'passed');
});

test('a bundle that is cut short fails, and one that holds a file twice is refused', async () => {
  const file = await bundleFile(store, run);
  const whole = readFileSync(file);
  truncateSync(file, whole.length - 3000);
  assert.equal((await firstAudit(file)).verdict, 'failed');
  writeFileSync(file, whole.subarray(0, -1024));
  appendFileSync(file, whole);
  await assert.rejects(firstAudit(file), /holds bundle\.json twice/);
});
