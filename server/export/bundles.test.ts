import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { Ledger } from '../../rig/audit/ledger.js';
import { auditBundles } from '../../rig/audit/steps/site/bundles.js';
import { copyOfFolder } from '../../rig/audit/testing/exported.js';
import { copyOf, firstAudit, problemsOf, signing, slotsOf } from '../../rig/audit/testing/owner.js';
import { openArchive } from '../../rig/publication/archive/open.js';
import { shortBundle } from '../../rig/publication/bundle.js';
import { correctRun } from '../../rig/publication/correct.js';
import { mirrorArchive } from '../../rig/publication/mirror.js';
import { publishRun } from '../../rig/publication/publish.js';
import { openPublished } from '../../rig/publication/published.js';
import { tempFolder } from '../../rig/testing/folders.js';
import { sampleRun } from '../../rig/testing/sample-run.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { newStore } from '../testing/site.js';
import { exportArchive } from './export.js';
import { publishAsFirstRelease } from './testing/first-release.js';

const store = newStore();
const tiny = async (to) => (await madeUpRun(to, { models: { a: 'C' } })).run;
// The two sample runs have the same answer, so a withdrawal is about both.
const old = [
  await tiny(store),
  await sampleRun(store, { draws: 1 }),
  await tiny(store),
  await sampleRun(store, { draws: 1 }),
];
for (const run of old) await publishAsFirstRelease(store, run, signing.signingKey);
const [{ entry, draw }] = await slotsOf(store, old[1]);
const folder = tempFolder();
const bundleOf = (run, root = folder) => join(root, 'site/runs', run, 'bundle.tar');
await exportArchive(store, folder);
const stale = readFileSync(bundleOf(old[3]));
await correctRun(store, old[1], { ...signing, reason: 'It named a person.', withdraw: [entry.draw] });
await exportArchive(store, folder);

async function faultyBundles(root) {
  const archive = await openArchive(root);
  const ledger = new Ledger('pages', 'Pages');
  const differencesIn = (file) => ({ wrong: (message) => ledger.fail(file, message) });
  await auditBundles(archive, await openPublished(archive), { config: { mode: 'static' } }, ledger, differencesIn);
  return ledger.result().problems.map(({ object }) => object.split('/')[1]);
}

test('a new run has no second copy of its blobs, and neither changes nor lengthens an earlier bundle', async () => {
  const [grown, root] = [copyOf(store), copyOfFolder(folder)];
  const files = () => old.map((run) => statSync(bundleOf(run, root)).ino);
  const before = files();
  const run = await tiny(grown);
  await publishRun(grown, run, signing);
  await exportArchive(grown, root);
  assert.deepEqual(files(), before);
  assert.equal(existsSync(bundleOf(run, root)), false);
  assert.deepEqual(await faultyBundles(root), []);
  assert.equal(String(readFileSync(bundleOf(old[2]))).match(/"type":"entry"/g).length, 1);
});

test('a bundle with an excerpt audits offline, with the withdrawal that it shares with another run', async () => {
  const audit = await firstAudit(bundleOf(old[3]));
  assert.deepEqual([audit.verdict, audit.runs, problemsOf(audit)], ['passed', [old[3]], []]);
  assert.equal(audit.corrections[0].record.reason, 'It named a person.');
  assert.match(audit.checks[0].notes.join(), /holds 2 of the log's 5 entries/);
  const answer = await store.getBlob(draw.answer);
  assert.deepEqual([stale.includes(answer), readFileSync(bundleOf(old[3])).includes(answer)], [true, false]);
  const archive = await openArchive(bundleOf(old[3]));
  await assert.rejects(mirrorArchive(archive, newStore()).finally(archive.close), /needs them all/);
});

test('an excerpt whose proof is changed fails', async () => {
  const text = readFileSync(bundleOf(old[2]), 'latin1');
  const file = join(tempFolder(), 'run.tar');
  writeFileSync(file, text.replace(/(?<=[0-9a-f]{64} )[^=]{4}/, 'AAAA'), 'latin1');
  assert.match(problemsOf(await firstAudit(file)).join(), /^log failed.*does not prove/);
});

test("a site's audit fails a promised bundle that is missing, is out of date, or leaves a correction out", async () => {
  const root = copyOfFolder(folder);
  const { log } = await openPublished(await openArchive(root));
  rmSync(bundleOf(old[0], root));
  await writeFile(bundleOf(old[1], root), shortBundle(store, log, [log.entries[1]], old[1]));
  writeFileSync(bundleOf(old[3], root), stale);
  assert.deepEqual((await faultyBundles(root)).sort(), [old[0], old[1], old[3]].sort());
});
