import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildId, certainBuildId, readBuild } from './build-id.js';
import { IS_BUILT } from './package-files.js';
import { tempFolder } from './testing/folders.js';

test("a build's id follows its code and its installed dependencies", () => {
  const files = {
    'package.json': '{ "dependencies": { "driver": "^1" } }',
    'node_modules/driver/package.json': '{ "version": "1.0.0" }',
    'dist/browser/clock.js': '1',
    ...(IS_BUILT ? { 'dist/keepbench.js': '1' } : { 'rig/kinds/scorer.ts': '1', 'server/page.tsx': '1' }),
  };
  const root = tempFolder(files);
  const ids = new Set([readBuild(root).id, readBuild(root).id]);
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(root, name), text.replace('1', '2'));
    ids.add(readBuild(root).id);
  }
  assert.equal(ids.size, Object.keys(files).length + 1);
});

test('a process that began before its files were written is not certain of its build', () => {
  assert.deepEqual([certainBuildId(0), certainBuildId(Date.now())], [null, buildId()]);
});
