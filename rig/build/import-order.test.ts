import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { packagePath } from '../package-files.js';
import { tempFolder } from '../testing/folders.js';

const OUTSIDE_THE_ORDER = ['rig/bench', 'rig/build', 'rig/released', 'rig/testing'];

const levels = [
  ...readFileSync(packagePath('docs/architecture.md'), 'utf8').matchAll(/^\| (\d+) \| `([\w/-]+)` \|/gm),
].map(([, level, folder]) => ({ folder, level: Number(level) }));

test('the documented order has every folder', () => {
  const folders = readdirSync(packagePath('rig'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  assert.deepEqual(
    [...levels.map(({ folder }) => folder), ...OUTSIDE_THE_ORDER].sort(),
    ['server', ...folders.map(({ name }) => `rig/${name}`)].sort(),
  );
});

test('the linter refuses every import that runs up the documented order, and none that runs down', () => {
  const { vcs: _, ...config } = JSON.parse(readFileSync(packagePath('biome.json'), 'utf8'));
  const imports = levels.flatMap((from) =>
    levels
      .filter(({ level }) => level !== from.level)
      .flatMap((to) => {
        const [name, target] = [to.folder.replace('/', '-'), `'${relative(from.folder, to.folder)}/module.js'`];
        const isUpward = to.level < from.level;
        return [
          { file: `${from.folder}/to-${name}.ts`, text: `export { thing } from ${target};\n`, isUpward },
          { file: `${from.folder}/lazily-to-${name}.ts`, text: `await import(${target});\n`, isUpward },
        ];
      }),
  );
  const files = Object.fromEntries(imports.map(({ file, text }) => [file, text]));
  const cwd = tempFolder({ ...files, 'biome.json': JSON.stringify(config) });
  const flags = ['lint', '--reporter=github', '--max-diagnostics=none', '.'];
  const { stdout } = spawnSync(packagePath('node_modules/.bin/biome'), flags, { cwd, encoding: 'utf8' });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=([^,]+)/g)].map(([, file]) =>
    file.replace(/^.*?(?=rig\/|server\/)/, ''),
  );
  assert.deepEqual(refused.sort(), imports.flatMap(({ file, isUpward }) => (isUpward ? [file] : [])).sort());
});
