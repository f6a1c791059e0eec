import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { request } from 'undici';
import { exportArchive } from '../../server/export/export.js';
import { serveSite } from '../../server/testing/site.js';
import { staticHost } from '../../server/testing/static-host.js';
import { wireServer } from '../providers/testing/wire-server.js';
import { openArchive } from '../publication/archive/open.js';
import { webArchive } from '../publication/archive/web.js';
import { correctRun } from '../publication/correct.js';
import { mirrorArchive } from '../publication/mirror.js';
import { publishRun } from '../publication/publish.js';
import { verifyStore } from '../publication/verify/verify.js';
import { BLOB_PREFIX } from '../store/blob-forms.js';
import { copyRun } from '../store/copy.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { longAnswer } from '../testing/long-answer.js';
import { sampleRun } from '../testing/sample-run.js';
import { copyOfFolder, exported } from './testing/exported.js';
import { auditRun, copyOf, firstAudit, problemsOf, signing, slotsOf } from './testing/owner.js';

const store = new Store(memoryBackend());
const run = await sampleRun(store, { draws: 1, reply: () => longAnswer('at http://10.1.2.3/') });
const published = await publishRun(store, run, signing);
const [{ draw, entry }] = await slotsOf(store, run);
const exact = await store.getBlob(draw.wire);
const PATH = BLOB_PREFIX + draw.wire;
const folder = await exported(store);

const COMPRESSED = [`${draw.wire}.gz`, `${draw.reasoning}.gz`].sort();
const ofTheDraw = (names) =>
  names.filter((name) => name.startsWith(draw.wire) || name.startsWith(draw.reasoning)).sort();
const exportedOfTheDraw = (root) => ofTheDraw(readdirSync(join(root, 'site', BLOB_PREFIX)));

async function mirrored(location) {
  const [archive, mirror] = [await openArchive(location), new Store(memoryBackend())];
  await mirrorArchive(archive, mirror).finally(archive.close);
  return mirror;
}

test('a store, its copy and its export hold a long response compressed, and are whole', async () => {
  const copy = new Store(memoryBackend());
  await copyRun(store, copy, run);
  for (const each of [store, copy]) {
    assert.deepEqual(ofTheDraw(await each.names(BLOB_PREFIX)), COMPRESSED);
    assert.deepEqual((await verifyStore(each)).damage, []);
  }
  assert.deepEqual(exportedOfTheDraw(folder), COMPRESSED);
  assert.deepEqual(problemsOf(await auditRun(store, run)), []);
});

test('publishing looks for private things inside it', () => {
  assert.match(published.warnings.join(), new RegExp(`a private URL, in .*blob ${draw.wire.slice(0, 12)}`));
});

test('the server gives any client the exact bytes, compressed on the way where that is accepted', async (t) => {
  const site = await serveSite(t, store, { public: true });
  const get = async (path, headers, method = 'GET') => {
    const response = await request(`${site.siteUrl}/${path}`, { headers, method });
    return { ...response, bytes: Buffer.from(await response.body.arrayBuffer()) };
  };
  for (const accepted of ['identity', 'br, gzip;q=0']) {
    const { bytes, headers } = await get(PATH, { 'accept-encoding': accepted });
    assert.ok(bytes.equals(exact));
    assert.deepEqual([headers['content-encoding'], headers.vary], [undefined, 'accept-encoding']);
  }
  const encoded = await get(PATH, { 'accept-encoding': 'deflate, gzip' });
  assert.equal(encoded.headers['content-encoding'], 'gzip');
  assert.ok(gunzipSync(encoded.bytes).equals(exact));
  const part = await get(PATH, { 'accept-encoding': 'gzip', range: 'bytes=20000-40000' });
  assert.deepEqual([part.statusCode, part.bytes], [206, exact.subarray(20_000, 40_001)]);
  assert.equal((await get(PATH, {}, 'HEAD')).headers['content-length'], `${exact.length}`);
  const file = await get(`${PATH}.gz`, { 'accept-encoding': 'gzip' });
  assert.deepEqual([file.bytes, file.headers['content-encoding']], [encoded.bytes, undefined]);

  assert.deepEqual(problemsOf(await firstAudit(site.siteUrl)), []);
  assert.deepEqual(ofTheDraw(await (await mirrored(site.siteUrl)).names(BLOB_PREFIX)), COMPRESSED);
});

test("on a plain static host, a draw's links, an audit and a mirror all work", async (t) => {
  const host = await staticHost(t, join(folder, 'site'));
  const page = await (await fetch(`${host}/draws/${entry.draw}/`)).text();
  const links = [...page.matchAll(/href="(\/blobs\/[^"]+)"/g)].map(([, path]) => path);
  assert.ok(links.includes(`/${PATH}.gz`));
  for (const path of links) assert.equal((await fetch(host + path, { method: 'HEAD' })).status, 200, path);
  assert.deepEqual(problemsOf(await firstAudit(host)), []);
  assert.deepEqual(ofTheDraw(await (await mirrored(host)).names(BLOB_PREFIX)), COMPRESSED);
});

test('a host may encode everything, and say 403 for what it lacks', async (t) => {
  const large = Buffer.alloc(2 ** 21, 'sample ');
  const { url } = await wireServer(t, (response, { url: path }) =>
    path === '/large'
      ? response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(large))
      : response.writeHead(403).end(),
  );
  const archive = webArchive(new URL(url));
  t.after(archive.close);
  assert.equal(await archive.get(PATH, 100), null);
  assert.ok((await archive.get('large', large.length)).equals(large));
  await assert.rejects(archive.get('large', large.length - 1), { code: 'over_limit' });
});

test('a compressed file that was changed fails the audit, even beside the exact bytes', async () => {
  const forged = copyOfFolder(folder);
  writeFileSync(join(forged, 'site', PATH), exact);
  writeFileSync(join(forged, 'site', `${PATH}.gz`), gzipSync(`${exact} `));
  assert.match(
    problemsOf(await firstAudit(forged)).join('\n'),
    new RegExp(`failed ${draw.wire}: The bytes of this blob do not match`),
  );
});

test('a response that the first release kept plain stays at its address, in a mirror too', async () => {
  const old = await mirrored(folder);
  await old.removeBlob(draw.wire);
  await old.putBlob(exact);
  const again = await exported(await mirrored(await exported(old)));
  assert.ok(readFileSync(join(again, 'site', PATH)).equals(exact));
  assert.ok(readFileSync(join(again, 'site/draws', entry.draw, 'index.html')).includes(`href="/${PATH}"`));
});

test('a withdrawal takes away both forms', async (t) => {
  const [owner, again] = [copyOf(store), copyOfFolder(folder)];
  writeFileSync(join(again, 'site', PATH), exact);
  await correctRun(owner, run, { ...signing, reason: 'Personal data.', withdraw: [entry.draw] });
  await exportArchive(owner, again);
  assert.deepEqual(
    exportedOfTheDraw(again),
    COMPRESSED.map((name) => name.replace('.gz', '.gone')),
  );
  const site = await serveSite(t, owner, { public: true });
  for (const path of [PATH, `${PATH}.gz`]) assert.equal((await site.get(`/${path}`)).status, 410);
});
