import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { startServers } from '../../server/serve.js';
import { exported } from '../audit/testing/exported.js';
import { copyOf, firstAudit, sampleOfEach, signing } from '../audit/testing/owner.js';
import { hostFolder } from '../audit/testing/static-host.js';
import { memoryBackend } from '../store/memory.js';
import { openStore } from '../store/open.js';
import { Store } from '../store/store.js';
import { keepbenchHere } from '../testing/command-here.js';
import { filesUnder, tempFolder } from '../testing/folders.js';
import { answerWith, sampleRun } from '../testing/sample-run.js';
import { openArchive } from './archive/open.js';
import { storeArchive } from './archive/store.js';
import { correctRun } from './correct.js';
import { mirrorArchive } from './mirror.js';
import { publishRun } from './publish.js';
import { readPublication } from './read-publication.js';
import { verifyStore } from './verify/verify.js';

const ADDRESSES = { siteUrl: 'https://bench.example.org', artifactUrl: 'https://artifacts.example.net' };

const { store: base, run, good } = await sampleOfEach();
const unpublished = copyOf(base);
const published = copyOf(base);
await publishRun(published, run, signing);

const empty = () => new Store(memoryBackend());
const mirror = (source, target) => mirrorArchive(storeArchive(copyOf(source)), target);

/** Serves a store, and fetches the address of each file that its export has. */
async function fetchAll(store, files, whileServing = async () => {}) {
  const servers = await startServers(store, { ...ADDRESSES, port: 0, artifactPort: 0, public: true });
  try {
    await whileServing(`http://127.0.0.1:${servers.port}`);
    const answers = [];
    for (const file of files) {
      const [, origin, path] = /^(site|artifacts)(\/.*?)(\.gone)?$/.exec(file);
      const response = await fetch(
        `http://127.0.0.1:${origin === 'site' ? servers.port : servers.artifactPort}${path}`,
      );
      answers.push({ file, status: response.status, bytes: Buffer.from(await response.arrayBuffer()) });
    }
    return answers;
  } finally {
    await servers.close();
  }
}

test('with the original store deleted, a served mirror gives the same bytes at every published link', async () => {
  const [original, copy] = [tempFolder(), tempFolder()];
  const { store, run, bad } = await sampleOfEach(await openStore(original));
  await publishRun(store, run, signing);
  await correctRun(store, run, { ...signing, reason: 'Personal data.', withdraw: [bad.entry.draw] });
  const folder = await exported(store);
  const files = filesUnder(folder)
    .map(({ path }) => relative(folder, path))
    .filter((file) => !/_headers|\/\./.test(file));

  const before = await fetchAll(store, files, async (url) => {
    assert.equal((await keepbenchHere(['mirror', url, '--store', copy])).status, 0);
  });
  rmSync(original, { recursive: true });
  const after = await fetchAll(await openStore(copy), files);

  assert.ok(files.length > 40 && files.some((file) => file.endsWith('.gone')));
  assert.deepEqual(
    before.filter(({ file, status }) => status !== (file.endsWith('.gone') ? 410 : 200)),
    [],
  );
  assert.deepEqual(after, before);
  assert.equal((await verifyStore(await openStore(copy))).ok, true);
  assert.equal((await firstAudit(copy)).verdict, 'passed');
});

test('a second mirroring fetches only what is new or has rotted, and never what is unpublished', async (t) => {
  const [source, target] = [copyOf(published), empty()];
  await mirror(source, target);
  const reply = (mark) => () => ({ answer: answerWith('groundwater', 'good', mark) });
  const kept = await sampleRun(source, { draws: 1, reply: reply('private') });
  const added = await sampleRun(source, { draws: 1, reply: reply('new') });
  await publishRun(source, added, signing);
  await target.backend.put(`blobs/sha256/${good.draw.answer}`, Buffer.from('rot'));

  const host = await hostFolder(await exported(source));
  const archive = await openArchive(host.url);
  t.after(() => Promise.all([archive.close(), host.close()]));
  await mirrorArchive(archive, target);
  const fetched = (hash) => host.requested.some((path) => path.endsWith(hash));
  assert.deepEqual([added, good.draw.answer, good.draw.wire, kept].map(fetched), [true, true, false, false]);
  assert.equal((await verifyStore(target)).ok, true);
});

test('a damaged archive is refused, and the mirror publishes none of it', async () => {
  const folder = await exported(published);
  writeFileSync(join(folder, 'site/blobs/sha256', good.draw.wire), 'other bytes');
  const target = empty();
  await assert.rejects(
    mirrorArchive(await openArchive(folder), target),
    new RegExp(`${good.draw.wire} .*does not match`),
  );
  assert.equal((await readPublication(target)).size, 0);
});

test('a mirror never follows a log that was shortened, rewritten or signed by another key', async () => {
  const [admitted, denied, target] = [copyOf(published), copyOf(published), empty()];
  await correctRun(admitted, run, { ...signing, reason: 'We were wrong.' });
  await correctRun(denied, run, { ...signing, reason: 'We were right.' });
  await publishRun(unpublished, run, { signingKey: join(tempFolder(), 'other.pem') });
  await mirror(admitted, target);
  await assert.rejects(mirror(published, target), /it has 1 entries, and had 2/);
  await assert.rejects(mirror(denied, target), /it has lost entry/);
  await assert.rejects(mirror(unpublished, target), /another key/);
});

test('a store with runs of its own is not turned into a mirror', async () => {
  const own = empty();
  await sampleRun(own, { draws: 1 });
  await assert.rejects(mirror(published, own), /holds runs of its own/);
});
