import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../package-files.js';
import { isolatedEnvironment, watch } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { unfinishedFiles } from './test-claims.js';

async function lane(bodies, graceMs) {
  const head = `import assert from 'node:assert'; import { after, beforeEach, describe, test } from 'node:test';`;
  const files = Object.fromEntries(bodies.map((body, index) => [`${index}.mjs`, head + body]));
  const folder = tempFolder(files);
  const paths = Object.fromEntries(Object.keys(files).map((name) => [name, pathToFileURL(join(folder, name))]));
  const program = `import { runLane } from './rig/build/test-lane.ts';
    await runLane(${JSON.stringify(paths)}, ${JSON.stringify(folder)}, ${graceMs});`;
  // Node 20 reports where a test is only if the process has a first argument.
  const args = ['--import', 'tsx', '--test-reporter=tap', '--input-type=module', '--eval', program, 'lane'];
  const { finished } = watch(spawn(process.execPath, args, { cwd: packagePath(), env: isolatedEnvironment() }));
  return { ...(await finished), unfinished: unfinishedFiles(folder, Object.keys(files)) };
}

test('a lane runs every test of every file, whatever befalls the files before it', async () => {
  const { status, stdout, unfinished } = await lane([
    `beforeEach(() => { process.env.LEFT = 'behind'; }); test('first', () => assert.ok(process.env.LEFT));
    await 0; describe('inner', () => test('second', () => {}));`,
    `test('fails', () => assert.fail()); after(() => assert.fail());`,
    `throw new Error('broken');`,
    '',
    `test('last', () => assert.equal(process.env.LEFT, undefined));`,
  ]);
  assert.deepEqual([status, unfinished], [1, []]);
  assert.match(stdout, /location: '.*\/1\.mjs:/);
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

test('a file that ends the process is named, and those never run are counted', async () => {
  const { unfinished } = await lane([`test('a', () => {});`, `test('b', () => process.exit(0));`, '']);
  assert.deepEqual(unfinished, ['The process ended in the middle of 1.mjs.', '1 of 3 files were not run.']);
});

test('a file that leaves something running fails the lane, which does not hang', async () => {
  const { status, stderr } = await lane([`test('leaks', () => void setInterval(() => {}, 1000));`], 1);
  assert.equal(status, 1);
  assert.match(stderr, /left a server, process or timer running. Look in: 0.mjs/);
});
