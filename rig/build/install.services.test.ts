import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { before, test } from 'node:test';
import { packagePath } from '../package-files.js';
import { watch } from '../testing/command.js';
import { testEndpoint } from '../testing/endpoint.js';
import { filesUnder, tempFolder } from '../testing/folders.js';
import { answerWith } from '../testing/sample-run.js';

// What a stranger does, from the last commit, in folders outside the checkout.

const MOST_INSTALLED_BYTES = 150e6;
const clone = tempFolder();
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache))|NODE_TEST|KEEPBENCH_)/.test(name),
);

function start(t, cwd, [command, ...args], node = process.execPath, more = {}) {
  const PATH = [dirname(node), join(cwd, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const env = { ...Object.fromEntries(inherited), PATH, npm_config_prefer_offline: 'true', ...more };
  const started = watch(spawn(command, args, { cwd, env, detached: true }));
  // The whole group, as npm does not pass a signal on to what it started.
  t.after(() => started.child.exitCode === null && process.kill(-started.child.pid, 'SIGTERM'));
  return started;
}

async function run(...args) {
  const finished = await start(...args).finished;
  assert.equal(finished.status, 0, finished.stderr + finished.stdout);
  return finished;
}

async function assertServesAnArtifact(runPage) {
  const [drawPath] = (await (await fetch(runPage)).text()).match(/\/draws\/[0-9a-f]{64}/);
  const drawPage = await (await fetch(new URL(drawPath, runPage))).text();
  const [artifactUrl] = drawPage.match(/http:\/\/[\d.:]+\/a\/[0-9a-f]{64}/);
  assert.notEqual(new URL(artifactUrl).origin, new URL(runPage).origin);
  assert.match(await (await fetch(artifactUrl)).text(), /<canvas/);
}

const good = ({ index }) => ({ answer: answerWith('groundwater', 'good', index) });

async function assertRunsAndServes(t, folder, node, ...flags) {
  const { baseUrl } = await testEndpoint(t, good);
  const batch = ['keepbench', 'run', 'simulations', '--task', 'groundwater', '--draws', '1', '--json', ...flags];
  const { stdout, stderr } = await run(t, folder, [...batch, '--model', 'openai/sample', '--base-url', baseUrl], node);
  assert.doesNotMatch(stderr, /warn/i);
  const report = JSON.parse(stdout);
  assert.equal(report.results[0].passed, 1);
  const server = start(t, folder, ['keepbench', 'serve', '--port', '0', '--artifact-port', '0'], node);
  await assertServesAnArtifact(`${(await server.printed(/Site: +(\S+)\n/))[1]}/runs/${report.run}`);
  return report;
}

async function installed(t, source, node) {
  const folder = tempFolder({ 'package.json': '{"type":"module"}' });
  const { stderr } = await run(t, folder, ['npm', 'install', source], node);
  // What npm says of this machine's own settings is not about the package.
  return { folder, stderr: stderr.replace(/^npm warn Unknown (user|global|env) config.*\n/gm, '') };
}

let tarball;

before(() => execFileSync('git', ['clone', '--quiet', packagePath(), clone]));

test('on a fresh clone, npm start alone installs, runs the samples and serves them', async (t) => {
  const started = start(t, clone, ['npm', 'start', '--', '--port', '0', '--artifact-port', '0', '--no-browser']);
  await started.printed(/sample-careful +groundwater +4 of 4 passed, 1 cut off/);
  await assertServesAnArtifact((await started.printed(/Open (\S+)\n/))[1]);
  const packed = await run(t, clone, ['npm', 'pack', '--silent']);
  tarball = join(clone, packed.stdout.trim().split('\n').at(-1));
});

test('the tarball installs small and with no warning, then runs, serves and gives its types', async (t) => {
  const { folder, stderr } = await installed(t, tarball);
  assert.equal(stderr, '');
  const size = filesUnder(join(folder, 'node_modules')).reduce((sum, { bytes }) => sum + bytes.length, 0);
  t.diagnostic(`${Math.round(size / 1e6)} MB installed`);
  assert.ok(size < MOST_INSTALLED_BYTES);
  assert.deepEqual((await assertRunsAndServes(t, folder)).basis, ['code', 'live', 'physics']);
  await run(t, folder, ['keepbench', 'init', 'mine']);

  const [, example] = readFileSync(packagePath('docs', 'library.md'), 'utf8').match(/```js\n([^`]+)```/);
  writeFileSync(join(folder, 'example.js'), example);
  const { baseUrl } = await testEndpoint(t, good);
  assert.match(
    (await run(t, folder, ['node', 'example.js'], undefined, { BASE_URL: baseUrl })).stdout,
    /^groundwater 2 2\n/,
  );
  writeFileSync(join(folder, 'example.ts'), `${example}\n// @ts-expect-error A run's id is text.\nrun.toFixed();\n`);
  const nodeTypes = ['--types', 'node', '--typeRoots', packagePath('node_modules/@types')];
  await run(t, folder, [
    packagePath('node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    ...nodeTypes,
    'example.ts',
  ]);
});

test('the tarball installs and runs with no warning on the current LTS', async (t) => {
  const node = process.env.KEEPBENCH_LTS_NODE;
  assert.ok(node, 'Set KEEPBENCH_LTS_NODE to the `node` of the current LTS, as .ci/run does.');
  const { folder, stderr } = await installed(t, tarball, node);
  assert.equal(stderr, '');
  await assertRunsAndServes(t, folder, node, '--no-browser');
});

test('a git URL installs, runs and serves', async (t) => {
  await assertRunsAndServes(t, (await installed(t, `git+file://${clone}`)).folder, undefined, '--no-browser');
});
