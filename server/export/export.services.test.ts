import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundleFile, firstAudit, signing, slotsOf } from '../../rig/audit/testing/owner.js';
import { correctRun } from '../../rig/publication/correct.js';
import { publishRun } from '../../rig/publication/publish.js';
import { s3Backend } from '../../rig/store/s3.js';
import { BLOB_PREFIX, Store } from '../../rig/store/store.js';
import { startCountingProxy } from '../../rig/store/testing/counting-proxy.js';
import { startS3Server } from '../../rig/store/testing/s3-server.js';
import { keepbench } from '../../rig/testing/command.js';
import { tempFolder } from '../../rig/testing/folders.js';
import { longAnswer } from '../../rig/testing/long-answer.js';
import { sampleRun } from '../../rig/testing/sample-run.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { launchReader } from '../testing/reader.js';
import { openPage } from '../testing/reader-page.js';
import { newStore } from '../testing/site.js';
import { staticHost } from '../testing/static-host.js';
import { exportArchive } from './export.js';

test("a run's page in an export gives a bundle that audits offline, by its button and by its command", async (t) => {
  const store = newStore();
  const run = await sampleRun(store, { reply: ({ index }) => longAnswer(index) });
  for (const each of [run, (await madeUpRun(store, { models: { a: 'P' } })).run])
    await publishRun(store, each, signing);
  const [first, second] = await slotsOf(store, run);
  await correctRun(store, run, { ...signing, reason: 'It named a person.', withdraw: [first.entry.draw] });
  const folder = tempFolder();
  const { site, siteUrl } = await exportArchive(store, folder, { siteUrl: `${await staticHost(t, folder)}/site` });
  const browser = await launchReader();
  t.after(() => browser.close());
  const page = await openPage(t, browser);
  await page.goto(`${siteUrl}/runs/${run}/`);
  const press = () => page.getByRole('button', { name: 'Download the whole run' }).click();

  const [download] = await Promise.all([page.waitForEvent('download'), press()]);
  const saved = join(tempFolder(), download.suggestedFilename());
  await download.saveAs(saved);
  const { verdict, runs, corrections } = await firstAudit(saved);
  assert.deepEqual([verdict, runs, corrections.length], ['passed', [run], 1]);

  const [, ...args] = (await page.locator('code', { hasText: 'keepbench bundle' }).textContent()).split(' ');
  const { bytes, stderr } = await keepbench([...args, '--out', '-']);
  assert.ok(bytes.equals(readFileSync(await bundleFile(store, run))), stderr);

  rmSync(join(site, BLOB_PREFIX, second.draw.answer));
  await press();
  await page.getByText(/Nothing was saved\..*could not be fetched \(404\)/).waitFor();
});

test('an unchanged export of 100 draws from S3 takes a few requests', async (t) => {
  const server = await startS3Server('minio');
  t.after(() => server.close());
  const proxy = await startCountingProxy(server.env.AWS_ENDPOINT_URL);
  t.after(() => proxy.close());
  const opened = async () => {
    const store = new Store(await s3Backend(server.store, { ...server.env, AWS_ENDPOINT_URL: proxy.url }));
    t.after(() => store.close());
    return store;
  };
  const made = newStore();
  for (const model of ['a', 'b', 'c', 'd', 'e']) {
    const { run } = await madeUpRun(made, { models: { [model]: 'C'.repeat(20) }, artifact: () => null });
    await publishRun(made, run, signing);
  }
  const { backend } = await opened();
  const keys = (await made.names('')).filter((key) => /^(blobs|log)\//.test(key));
  await Promise.all(keys.map(async (key) => backend.put(key, await made.backend.get(key))));

  const folder = tempFolder();
  const first = await proxy.during(async () => exportArchive(await opened(), folder));
  const again = await proxy.during(async () => exportArchive(await opened(), folder));
  t.diagnostic(`${first.length} requests, and then ${again.length}`);
  assert.ok(first.length > 100 && again.length <= 5, again.join('\n'));
});
