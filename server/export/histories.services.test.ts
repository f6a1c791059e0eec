import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { packagePath } from '../../rig/package-files.js';
import { openStore } from '../../rig/store/open.js';
import { isolatedEnvironment } from '../../rig/testing/command.js';
import { tempFolder } from '../../rig/testing/folders.js';
import { newStore } from '../testing/site.js';
import { contentsOf } from './testing/contents.js';
import { History } from './testing/history.js';

const EVENTS = Object.keys(new History(newStore(), 0).events);
/** For a longer search. */
const { KEEPBENCH_HISTORIES = 1, KEEPBENCH_SEED = 2 } = process.env;

test('through the index, an export after each event of a history gives the bytes of a fresh one', async () => {
  const histories = fc.shuffledSubarray(EVENTS, { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(histories, fc.nat(), async (events, seed) => {
    const history = new History(await openStore(tempFolder()), seed);
    await history.begin();
    for (const [at, event] of events.entries()) {
      await history.events[event]();
      await history.check(events.slice(0, at + 1).join('; '));
    }
    await history.checkAsAuditor();
  });
  await fc.assert(property, { seed: Number(KEEPBENCH_SEED), numRuns: Number(KEEPBENCH_HISTORIES), endOnFailure: true });
});

/** The built package under the same version, with other words in every page's footer. */
function otherBuild() {
  const root = tempFolder();
  for (const path of ['package.json', 'dist/keepbench.js', 'dist/chunks', 'dist/browser']) {
    cpSync(packagePath(path), join(root, path), { recursive: true });
  }
  symlinkSync(packagePath('node_modules'), join(root, 'node_modules'));
  for (const chunk of readdirSync(join(root, 'dist/chunks')).map((name) => join(root, 'dist/chunks', name))) {
    writeFileSync(chunk, readFileSync(chunk, 'utf8').replace('kept under its checksum', 'kept by another build'));
  }
  // The bundler would have given the chunk another name, which the entry point holds.
  appendFileSync(join(root, 'dist/keepbench.js'), '\n');
  return root;
}

test('nothing that another build of the same version made is kept', async () => {
  const history = new History(await openStore(tempFolder()), 1);
  await history.begin();
  const before = contentsOf(history.folder);
  const folder = tempFolder();
  const { siteUrl, artifactUrl, title } = history.options;
  const exportWith = (root) => {
    const flags = ['--site-url', siteUrl, '--artifact-url', artifactUrl, '--title', title];
    const args = [join(root, 'dist/keepbench.js'), 'export', folder, '--store', history.store.backend.location];
    execFileSync(process.execPath, [...args, ...flags], { env: isolatedEnvironment() });
    return contentsOf(folder);
  };
  assert.notDeepEqual(exportWith(otherBuild()), before);
  assert.deepEqual(exportWith(packagePath()), before);
});
