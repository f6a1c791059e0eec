import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild-wasm';
import { packagePath } from '../../../package-files.js';
import { bundleWith, prebuiltPath } from './bundle.js';

test('a built-in check is prebuilt to the bytes that an installed keepbench would bundle', async () => {
  const path = packagePath('controls', 'groundwater', 'physics.ts');
  assert.equal(readFileSync(await prebuiltPath(path), 'utf8'), (await bundleWith(build, path)).script);
});
