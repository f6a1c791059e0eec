import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BLOB_PREFIX } from '../../rig/store/store.js';
import { filesUnder, tempFolder } from '../../rig/testing/folders.js';
import { addScore, madeUpMeasure, madeUpRun } from '../testing/made-up-run.js';
import { addressesOf, elementsOf } from '../testing/markup.js';
import { correct, newStore, publish, serveSite } from '../testing/site.js';
import { exportArchive } from './export.js';

async function publishedStore(sketch = { models: { a: 'PC', b: 'FP' } }) {
  const store = newStore();
  const made = await madeUpRun(store, sketch);
  await publish(store, made.run);
  return { store, ...made };
}

test('every link of an export leads to a file, also when it is hosted in a folder', async () => {
  const { store, run, draws } = await publishedStore({ models: { a: 'PC', b: 'FP' }, tasks: ['balls', 'Ünï/../x'] });
  const files = { thumbnail: await store.putBlob('png') };
  await addScore(store, draws[0], { ...draws[0].score, files, measures: { code: madeUpMeasure(false) } });
  await publish(store, run);
  await correct(store, run, { reason: 'Withdrawn.', withdraw: [draws[1].id] });
  for (const sketch of [
    { models: { a: 'C'.repeat(26) } },
    { models: { c: '-' } },
    { models: { a: 'P' }, kind: 'repo', measures: ['tests'] },
    { models: { a: 'P' }, kind: 'competence', measures: ['answer'], artifact: () => null },
  ]) {
    await publish(store, (await madeUpRun(store, sketch)).run);
  }
  const addresses = { siteUrl: 'https://example.org/bench/', artifactUrl: 'https://example.net' };
  const { site, artifacts } = await exportArchive(store, tempFolder(), addresses);

  const pages = filesUnder(site).filter(({ path }) => path.endsWith('.html'));
  assert.ok(pages.length > 100);
  for (const { path, bytes } of pages) {
    const elements = elementsOf(String(bytes));
    for (const address of new Set(addressesOf(String(bytes)))) {
      const [, root, file] = /^(\/bench|https:\/\/example\.net)(\/[^?#]*)(#.*)?$/.exec(address) ?? [];
      const target = root && join(root === '/bench' ? site : artifacts, file);
      const found = address.startsWith('#')
        ? elements.some(({ attributes }) => attributes.id === address.slice(1))
        : target && existsSync(target) && (statSync(target).isFile() || existsSync(join(target, 'index.html')));
      assert.ok(found, `${path} links to ${address}`);
    }
    const forms = elements.filter(({ tag, attributes }) => tag === 'form' && attributes.class !== 'picker');
    assert.deepEqual(forms, [], path);
  }
});

test('an export holds the published blobs and views as the server sends them, and nothing private', async (t) => {
  const { store, draws } = await publishedStore();
  const published = await store.names(BLOB_PREFIX);
  const hidden = await madeUpRun(store, { models: { a: 'P' }, text: 'a secret' });
  const folder = tempFolder();
  const { site, artifacts } = await exportArchive(store, folder);
  for (const { path, bytes } of filesUnder(folder))
    assert.doesNotMatch(path + bytes, new RegExp(`a secret|${hidden.run}`), path);
  const blobs = filesUnder(join(site, BLOB_PREFIX)).map(({ path }) => path.slice(-64));
  assert.deepEqual(
    blobs.filter((hash) => !published.includes(hash)),
    [],
  );
  assert.ok(draws.every(({ id, record }) => blobs.includes(id) && blobs.includes(record.answer)));

  const { artifactUrl } = await serveSite(t, store, { public: true });
  const view = `a/${draws[0].score.artifact}`;
  assert.equal(readFileSync(join(artifacts, view), 'utf8'), await (await fetch(`${artifactUrl}/${view}`)).text());
});

test('a second export writes only what changed, keeps its addresses, and leaves the files of the user', async () => {
  const { store, draws } = await publishedStore();
  const folder = tempFolder();
  const { site } = await exportArchive(store, folder, { siteUrl: 'https://example.org', title: 'Ours' });
  const again = await exportArchive(store, folder);
  assert.deepEqual([again.written, again.removed, again.siteUrl], [0, 0, 'https://example.org']);

  writeFileSync(join(site, 'CNAME'), 'example.org');
  writeFileSync(join(site, 'index.html'), 'edited');
  mkdirSync(join(site, 'runs', 'stale'));
  writeFileSync(join(site, 'runs', 'stale', 'index.html'), 'old figures');
  const mended = await exportArchive(store, folder);
  assert.deepEqual([mended.written, mended.removed], [1, 1]);
  assert.deepEqual([existsSync(join(site, 'CNAME')), existsSync(join(site, 'runs', 'stale'))], [true, false]);

  const page = join(site, 'draws', draws[0].id, 'index.html');
  const { ino } = statSync(page);
  await publish(store, (await madeUpRun(store, { models: { c: 'P' } })).run);
  assert.ok((await exportArchive(store, folder)).written > 0);
  assert.equal(statSync(page).ino, ino);
});

test('a withdrawal removes every earlier copy, and leaves the reason', async () => {
  const { store, run, draws } = await publishedStore();
  const folder = tempFolder();
  const holders = () => filesUnder(folder).filter(({ bytes }) => bytes.includes(`Slot 0 of ${run}`));
  const { site, artifacts } = await exportArchive(store, folder);
  assert.equal(holders().length, 4);
  await correct(store, run, { reason: 'It named a person.', withdraw: [draws[0].id] });
  await exportArchive(store, folder);
  assert.deepEqual(holders(), []);
  const { artifact } = draws[0].score;
  for (const path of [join(site, BLOB_PREFIX, artifact), join(artifacts, 'a', artifact)]) {
    assert.match(readFileSync(`${path}.gone`, 'utf8'), /It named a person/);
  }
});

test('it refuses a folder of other files, another archive, one origin for both, and a damaged store', async () => {
  const { store, draws } = await publishedStore();
  await assert.rejects(exportArchive(store, tempFolder({ 'site/runs/mine.txt': 'mine' })), /not a keepbench export/);
  await assert.rejects(exportArchive(store, join(tempFolder({ file: '' }), 'file')), { code: 'bad_input' });
  const same = { siteUrl: 'https://example.org', artifactUrl: 'https://example.org/' };
  await assert.rejects(exportArchive(store, tempFolder(), same), /share one origin/);

  const folder = tempFolder();
  await exportArchive(store, folder);
  for (const other of [newStore(), (await publishedStore()).store])
    await assert.rejects(exportArchive(other, folder), /does not continue/);
  await store.backend.put(BLOB_PREFIX + draws[0].record.answer, Buffer.from('damaged'));
  await assert.rejects(exportArchive(store, tempFolder()), { code: 'corrupt' });
  await exportArchive(store, folder, { title: 'Every page anew' });
  assert.match(readFileSync(join(folder, 'site', BLOB_PREFIX, draws[0].record.answer), 'utf8'), /Here it is/);
});
