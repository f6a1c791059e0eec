import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { slotsOf } from '../../../rig/audit/testing/owner.js';
import { tempFolder } from '../../../rig/testing/folders.js';
import { longAnswer } from '../../../rig/testing/long-answer.js';
import { sampleRun } from '../../../rig/testing/sample-run.js';
import { exportArchive } from '../../export/export.js';
import { launchReader } from '../../testing/reader.js';
import { openPage } from '../../testing/reader-page.js';
import { correct, newStore, publish, serveSite } from '../../testing/site.js';
import { staticHost } from '../../testing/static-host.js';
import { LIBRARY, wholeDraw } from './testing/whole-draw.js';

const browser = await launchReader();
after(() => browser.close());

async function verify(page) {
  await page.evaluate("document.querySelector('.verifier button').click()");
  return page.locator('.verifier output:has(b)').textContent();
}

async function exported(t, store, headers) {
  const folder = tempFolder();
  const siteUrl = `${await staticHost(t, folder)}/site`;
  mkdirSync(join(folder, 'artifacts'));
  const artifactUrl = await staticHost(t, join(folder, 'artifacts'), headers);
  return exportArchive(store, folder, { siteUrl, artifactUrl });
}

test('Verify names whichever listed file, view or library of an export has a changed byte', async (t) => {
  const store = newStore();
  const { run, id, parts } = await wholeDraw(store);
  await publish(store, run);
  const { site, artifacts, siteUrl } = await exported(t, store, { 'access-control-allow-origin': '*' });
  const page = await openPage(t, browser);
  await page.goto(`${siteUrl}/draws/${id}`);
  const files = {
    ...Object.fromEntries(Object.entries(parts).map(([name, hash]) => [name, join(site, 'blobs/sha256', hash)])),
    View: join(artifacts, 'a', parts.Artifact),
    [LIBRARY]: join(artifacts, LIBRARY),
  };
  assert.match(await verify(page), /^Verified\./);
  assert.equal(await page.locator('#checksums tbody tr').count(), Object.keys(files).length);

  for (const [name, file] of Object.entries(files)) {
    const whole = readFileSync(file);
    writeFileSync(file, Buffer.concat([Buffer.from('#'), whole.subarray(1)]));
    const words = await verify(page);
    assert.ok(words.startsWith(`Not verified. ${name} does NOT match`), words);
    writeFileSync(file, whole);
  }

  // A page that drops a row, or prints the hash of some other whole file, is held to the records.
  await page.evaluate(`document.querySelector('[data-checksum="Request"]').remove();
    document.querySelector('[data-checksum="Answer"]').textContent = '${parts.Prompt}'`);
  assert.match(await verify(page), /^Not verified\. Answer does NOT match.* Request does NOT match/);
});

test('Verify inflates what an export keeps compressed', async (t) => {
  const store = newStore();
  const run = await sampleRun(store, { draws: 1, reply: () => longAnswer(0) });
  const [{ entry, draw }] = await slotsOf(store, run);
  await publish(store, run);
  const { site, siteUrl } = await exported(t, store, { 'access-control-allow-origin': '*' });
  const page = await openPage(t, browser);
  await page.goto(`${siteUrl}/draws/${entry.draw}`);
  assert.match(await verify(page), /^Verified\..* Response bytes matches/);
  writeFileSync(join(site, 'blobs/sha256', `${draw.wire}.gz`), gzipSync('Another response.'));
  assert.match(await verify(page), /^Not verified\. Response bytes does NOT match/);
});

test('Verify passes on the server, and says what it could not check', async (t) => {
  const store = newStore();
  const { run, id } = await wholeDraw(store);
  await publish(store, run);
  const page = await openPage(t, browser);
  const verifyAt = async ({ siteUrl }) => {
    await page.goto(`${siteUrl}/draws/${id}`);
    return verify(page);
  };
  const site = await serveSite(t, store);
  assert.match(await verifyAt(site), /^Verified\..* View matches/);
  assert.match(await verifyAt(await exported(t, store, {})), /^Verified in part\. View was not checked/);
  await correct(store, run, { reason: 'Gone.', withdraw: [id] });
  assert.match(await verifyAt(site), /^Verified in part\. Answer was withdrawn/);
});
