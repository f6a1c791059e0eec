import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { packagePath } from '../../rig/package-files.js';
import { openStore } from '../../rig/store/open.js';
import { isolatedEnvironment } from '../../rig/testing/command.js';
import { tempFolder } from '../../rig/testing/folders.js';
import { contentsOf } from './testing/contents.js';
import { checkHistories, EVENTS, History } from './testing/history.js';

test('whatever happens to the archive between two exports, the second gives the bytes of a fresh one', () =>
  checkHistories({
    events: EVENTS.slice(0, EVENTS.indexOf('another address') + 1),
    eventsAnExport: 1,
    newStore: () => openStore(tempFolder()),
  }));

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
