import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../package-files.js';
import { isolatedEnvironment, watch } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';

function lane(bodies) {
  const head = `import assert from 'node:assert'; import { after, describe, test } from 'node:test';`;
  const files = Object.fromEntries(bodies.map((body, index) => [`${index}.mjs`, head + body]));
  const folder = tempFolder(files);
  const paths = Object.fromEntries(Object.keys(files).map((name) => [name, pathToFileURL(join(folder, name))]));
  const program = `import { runLane } from './rig/build/test-lane.ts';
    await runLane(${JSON.stringify(paths)}, ${JSON.stringify(folder)});`;
  const args = ['--import', 'tsx', '--test-reporter=tap', '--input-type=module', '--eval', program];
  return watch(spawn(process.execPath, args, { cwd: packagePath(), env: isolatedEnvironment() })).finished;
}

test('a lane runs every test of every file, whatever befalls the files before it', async () => {
  const { status, stdout } = await lane([
    `process.env.LEFT = 'behind'; test('first', () => {}); await 0; describe('inner', () => test('second', () => {}));`,
    `test('fails', () => assert.fail()); after(() => assert.fail());`,
    `throw new Error('broken');`,
    '',
    `test('last', () => assert.equal(process.env.LEFT, undefined));`,
  ]);
  assert.equal(status, 1);
  assert.deepEqual(
    stdout.match(/^ +(not )?ok \d+ - .*/gm).map((line) => line.trim().replace(/ \d+ -/, '')),
    ['ok first', 'ok second', 'ok inner', 'not ok fails', 'not ok the file loads', 'not ok the file loads', 'ok last'],
  );
});

test('a stray rejection fails the lane', async () => {
  const { status, stdout } = await lane([`test('passes', () => void Promise.reject(new Error('stray')));`]);
  assert.equal(status, 1);
  assert.match(stdout, /stray/);
});
