import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { sampleBaseline, withSampleHost } from '../../../rig/check/testing/sample-host.js';
import { launchReader } from '../../testing/reader.js';
import { newStore, serveSite } from '../../testing/site.js';

test('a less accurate endpoint goes through the form, shows its progress, and is found degraded', async (t) => {
  const store = newStore();
  await sampleBaseline(store, { items: 150 }, 'sample');
  await sampleBaseline(store, { items: 0 }, 'sample-without-data');
  const site = await serveSite(t, store);
  const browser = await launchReader();
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);

  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  const instead = async ({ index }) => void (index >= 40 && (await opened));
  await withSampleHost({ accuracy: 0.4, instead }, async ({ baseUrl }, host) => {
    await page.goto(`${site.siteUrl}/baselines`);
    const competence = page.getByRole('checkbox', { name: /Test competence/ });
    await page.getByLabel('Claimed model').selectOption('openai/sample-without-data');
    assert.deepEqual([await competence.isDisabled(), await competence.isChecked()], [true, false]);
    await page.getByLabel('Claimed model').selectOption('openai/sample');
    assert.deepEqual([await competence.isDisabled(), await competence.isChecked()], [false, true]);

    await page.getByLabel('Base URL').fill(baseUrl);
    await page.getByLabel('API key').fill('form-key-4c1f9e27b6');
    await page.getByRole('button', { name: 'Start the test' }).click();
    await page.getByText('40 of 348 requests finished').waitFor();
    gate.emit('open');

    assert.equal(await page.locator('.check-verdict').textContent(), 'degraded');
    assert.equal(await page.getByRole('img', { name: /Right answers/ }).count(), 1);
    assert.equal(host.requests.length, 348);
  });
});
