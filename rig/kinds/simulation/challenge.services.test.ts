// A user's own task with a scale, from its folder to a reader's browser and a deep audit.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchReader } from '../../../server/testing/reader.js';
import { serveSite } from '../../../server/testing/site.js';
import { exported } from '../../audit/testing/exported.js';
import { signEntries, withMeasure } from '../../audit/testing/forger.js';
import { bundleFile, copyOf, firstAudit, problemsOf, signing, slotsOf } from '../../audit/testing/owner.js';
import { packagePath } from '../../package-files.js';
import { correctRun } from '../../publication/correct.js';
import { publishRun } from '../../publication/publish.js';
import { summariseRun } from '../../report/summary.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';
import { sampleRun } from '../../testing/sample-run.js';
import { TRIALS_FILE } from './frontier/names.js';
import { rootPage } from './frontier/testing/in-browser.js';

const suite = tempFolder({
  'suite.yaml':
    'name: roots\ntasks:\n  - { id: root, prompt: Find the root., budget: 0.01, scale: { unit: digits, plain: 1, best: 9 } }\n',
  'controls/root/physics.ts': readFileSync(packagePath('rig/kinds/simulation/frontier/testing/root-finder.ts'), 'utf8'),
  'controls/root/plain.html': rootPage({ state: '{ root: Math.sqrt(square) * 1.05, notes }' }),
  'controls/root/better.yaml': 'find: "* 1.05"\nreplace: "* 1.0001"\n',
  'controls/root/cheat-negative.yaml': 'find: "* 1.05"\nreplace: "* -1"\n',
});
const ANSWERS = [
  rootPage({ state: '{ root: Math.sqrt(square) * (1 + 5e-12), notes, turns }' }),
  rootPage({ reset: 'for (;;);' }),
  'I cannot.',
];

const store = new Store(memoryBackend());
const reply = ({ index }) => ({ answer: ANSWERS[index] });
const run = await sampleRun(store, { suite, tasks: [], draws: ANSWERS.length, reply, browser: true });
const [beyond, endless, empty] = await slotsOf(store, run);

async function published() {
  const copy = copyOf(store);
  await publishRun(copy, run, signing);
  return copy;
}

test('a page past the best known scores over 100, one that never returns scores nothing, and the batch goes on', async () => {
  const [first, second, third] = [beyond, endless, empty].map(({ score }) => score.measures.physics);
  assert.deepEqual([first.value.toFixed(1), first.index.toFixed(0), first.passed], ['11.0', '125', true]);
  assert.deepEqual([second.value, second.index, third.value, third.index], [null, 0, null, 0]);
  assert.match(second.summary, /budget/);
  const { complete, basis, models } = await summariseRun(store, run);
  assert.deepEqual([complete, basis, models[0].index.estimate.toFixed(1)], [true, ['physics'], '41.7']);
  assert.match(String(await store.getBlob(beyond.draw.prompt)), /0\.01 billion units/);
});

test('its export passes a deep audit, and fails when a replay is doctored', async () => {
  const folder = await exported(await published());
  assert.deepEqual(problemsOf(await firstAudit(folder, { deep: true })), []);
  const path = `a/${beyond.score.files[TRIALS_FILE]}`;
  writeFileSync(join(folder, 'artifacts', path), '<p>A better trial.</p>');
  assert.match(problemsOf(await firstAudit(folder)).join(), new RegExp(`^pages failed ${path}`));
});

test('a raised index fails any audit, and one raised with its value fails a deep one', async () => {
  const audit = async (changes, options) => {
    const copy = copyOf(store);
    await signEntries(copy, run, [await withMeasure(copy, beyond, 'physics', changes), endless.entry, empty.entry]);
    return problemsOf(await firstAudit(await bundleFile(copy, run), options)).join();
  };
  assert.match(await audit({ index: 137.5 }), /^scores failed .* Its index is 137\.5/);
  assert.equal(await audit({ index: 137.5, value: 12 }), '');
  assert.match(await audit({ index: 137.5, value: 12 }, { deep: true }), /^scores failed .*value 12, index 137\.5/);
  const hung = { index: 0, value: null, details: { trials: [{ work: null }] } };
  assert.match(await audit(hung, { deep: true }), /^scores inconclusive/);
});

test('a reader plays the very trial that was scored, until the draw is withdrawn', async (t) => {
  const copy = await published();
  const site = await serveSite(t, copy, { public: true });
  const browser = await launchReader();
  after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site.siteUrl}/draws/${beyond.entry.draw}`);
  assert.equal(await page.locator('.reach-summary').innerText(), '11.0 digits');
  await page.getByRole('link', { name: 'large' }).click();
  await page
    .frameLocator('.stage iframe')
    .getByText('Trial large: these were the scored states')
    .waitFor({ timeout: 60_000 });

  await correctRun(copy, run, { ...signing, reason: 'A sample reason.', withdraw: [beyond.entry.draw] });
  const later = await serveSite(t, copy, { public: true });
  assert.equal((await fetch(`${later.artifactUrl}/a/${beyond.score.files[TRIALS_FILE]}`)).status, 410);
  assert.doesNotMatch(await later.text(`/draws/${beyond.entry.draw}`), /data-replay/);
});
