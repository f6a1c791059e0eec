import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { startServers } from '../../server/serve.js';
import { publishRun } from '../publication/publish.js';
import { keepbenchHere } from '../testing/command-here.js';
import { filesUnder } from '../testing/folders.js';
import { copyOfFolder, exported } from './testing/exported.js';
import { signEntries, withDraw, withMeasure } from './testing/forger.js';
import { copyOf, firstAudit, problemsOf, sampleOfEach, signing } from './testing/owner.js';
import { hostFolder } from './testing/static-host.js';

const { store: unpublished, run, good, bad, cutOff, failed } = await sampleOfEach();
const published = copyOf(unpublished);
const { key } = await publishRun(published, run, signing);
const honest = await exported(published);
const runPage = `runs/${run}/index.html`;

function edited(file, change) {
  const folder = copyOfFolder(honest);
  const path = join(folder, file);
  const bytes = change(readFileSync(path));
  if (bytes === null) rmSync(path);
  else writeFileSync(path, bytes);
  return folder;
}

/** An export made by the owner from forged entries, so that its hashes, signature and pages all agree. */
async function resigned(forge) {
  const store = copyOf(unpublished);
  const forged = await forge(store);
  await signEntries(store, run, [good.entry, forged, cutOff.entry, failed.entry].filter(Boolean));
  return { folder: await exported(store), forged };
}

async function assertCaught(folder, check, object, options = {}) {
  const audit = await firstAudit(folder, options);
  assert.match(problemsOf(audit).join('\n'), new RegExp(`^${check} failed ${object}: `, 'm'));
  assert.equal(audit.verdict, 'failed');
}

test('the command exits 0 on an untouched export at another port and a sub-path, and says what it cannot prove', async (t) => {
  const host = await hostFolder(join(honest, '..'));
  t.after(() => host.close());
  const address = `${host.url}/${relative(join(honest, '..'), honest)}/site/runs/${run}/`;
  const { status, stdout } = await keepbenchHere(['audit', address, '--key', key]);
  assert.equal(status, 0, stdout);
  assert.equal(stdout.match(/^\d\. .*: passed \([1-9]/gm).length, 6);
  assert.match(stdout, /came from the named model/);
});

test('the command exits 1 on a flipped byte, and names the blob', async () => {
  const flip = (bytes) => Buffer.concat([Buffer.of(bytes[0] ^ 1), bytes.subarray(1)]);
  const { status, stdout } = await keepbenchHere(['audit', edited(`site/blobs/sha256/${good.score.artifact}`, flip)]);
  assert.equal(status, 1);
  assert.match(stdout, new RegExp(`${good.score.artifact}: The bytes of this blob do not match`));
});

test('the command exits 4 on a scorer version that it does not have', async () => {
  const { folder } = await resigned((store) => withMeasure(store, bad, 'code', { scorer: 'code/99' }));
  const { status, stdout } = await keepbenchHere(['audit', folder, '--json']);
  assert.deepEqual([status, JSON.parse(stdout).verdict], [4, 'inconclusive']);
});

test('a missing blob is named', async () => {
  await assertCaught(
    edited(`site/blobs/sha256/${cutOff.draw.answer}`, () => null),
    'blobs',
    cutOff.draw.answer,
  );
});

test('a raised score, hashed and signed anew, is named', async () => {
  const { points, passed, checks } = good.score.measures.code;
  const { folder, forged } = await resigned((store) => withMeasure(store, bad, 'code', { points, passed, checks }));
  await assertCaught(folder, 'scores', forged.score);
});

test('a dropped draw is named by its run and slot', async () => {
  const { folder } = await resigned(() => null);
  await assertCaught(folder, 'draws', run);
  assert.match(problemsOf(await firstAudit(folder)).join(), /slot 1 \(openai\/sample, groundwater\)/);
});

test('a bad draw relabelled as cut off is named', async () => {
  const relabel = (store) => withDraw(store, bad, { status: 'invalid', reason: 'truncated', stop: 'length' });
  const { folder, forged } = await resigned(relabel);
  await assertCaught(folder, 'answers', forged.draw);
});

test('a number edited in a page is named, with what the records give', async () => {
  const folder = edited(`site/${runPage}`, (page) => String(page).replace('1 of 2', '2 of 2'));
  assert.match(
    problemsOf(await firstAudit(folder)).join('\n'),
    new RegExp(`^pages failed ${runPage}: .*2 of 2.*1 of 2`),
  );
});

test('every page, API file, asset, bundle and artifact view of an export is compared', async () => {
  const folder = copyOfFolder(honest);
  const isRendered = (file) => !/^site\/(blobs|log)\/|_headers$|(^|\/)\.[^/]*$/.test(file);
  const files = filesUnder(folder).filter(({ path }) => isRendered(relative(folder, path)));
  for (const { path, bytes } of files) writeFileSync(path, Buffer.concat([bytes, Buffer.from(' ')]));
  const { problems } = (await firstAudit(folder)).checks[5];
  const expected = files.map(({ path }) => relative(folder, path).replace(/^(site|artifacts)\//, ''));
  assert.ok(expected.includes(runPage) && expected.includes(`a/${good.score.artifact}`));
  assert.deepEqual(problems.map(({ object }) => object).sort(), expected.sort());
});

test('a page that is left out is named', async () => {
  const page = `draws/${bad.entry.draw}/index.html`;
  await assertCaught(
    edited(`site/${page}`, () => null),
    'pages',
    page,
  );
});

test('no claim in site.json gets doctored pages a pass', async () => {
  const claiming = (claim) => edited('site/site.json', (json) => JSON.stringify({ ...JSON.parse(json), ...claim }));
  assert.equal((await firstAudit(claiming({ tool: '99.0.0' }))).verdict, 'inconclusive');
  assert.equal((await firstAudit(claiming({ mode: 'private' }))).verdict, 'inconclusive');
  await assertCaught(
    edited('site/site.json', () => null),
    'pages',
    'site.json',
  );
});

test('a server that shows readers another page than its index file is caught', async (t) => {
  const host = await hostFolder(join(honest, 'site'), (path, response) => path === '/' && !!response.end('100%'));
  t.after(() => host.close());
  await assertCaught(host.url, 'pages', '/');
});

for (const isPublic of [true, false]) {
  test(`the ${isPublic ? 'public' : 'private'} live server passes, with its artifact origin`, async (t) => {
    const servers = await startServers(published, { port: 0, artifactPort: 0, public: isPublic });
    t.after(() => servers.close());
    const audit = await firstAudit(servers.siteUrl, { artifacts: servers.artifactUrl });
    assert.deepEqual([problemsOf(audit), audit.checks[5].state], [[], 'passed']);
  });
}
