import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Command } from 'commander';
import { sha256 } from '../records/hash.js';
import { startChatServer } from '../samples/chat-server.js';
import { keepbench, startKeepbench } from '../testing/command.js';
import { keepbenchHere } from '../testing/command-here.js';
import { testEndpoint } from '../testing/endpoint.js';
import { filesUnder, tempFolder } from '../testing/folders.js';
import { answerWith, controlFile } from '../testing/sample-run.js';
import { COMMANDS } from './command-list.js';
import { chosenModels } from './model-flags.js';

const good = ({ index }) => ({ answer: answerWith('groundwater', 'good', index), reasoning: 'Thinking…' });
const runOn = (baseUrl, suite = ['simulations', '--task', 'groundwater']) => [
  'run',
  ...suite,
  '--model',
  'openai/m',
  '--base-url',
  baseUrl,
  '--no-browser',
];

function inNewFolder(files) {
  const cwd = tempFolder(files);
  const run = (...args) => keepbenchHere(args, { cwd });
  return { cwd, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}

function assertOneMessage({ status, stderr }, expected, pattern) {
  assert.equal(status, expected, stderr);
  assert.match(stderr, pattern);
  assert.equal(stderr.match(/^Next: /gm)?.length, 1, stderr);
  assert.doesNotMatch(stderr, /^\s+at /m);
}

test('a run keeps every part of every draw, and reports cut-offs apart', async (t) => {
  const endpoint = await testEndpoint(t, (request) => ({
    ...good(request),
    finish: request.index < 3 ? 'length' : 'stop',
  }));
  const { run, json, cwd } = inNewFolder();
  const made = await run(...runOn(endpoint.baseUrl), '--concurrency', '1');
  assert.equal(made.status, 0, made.stderr);
  assert.match(made.stdout, /2 of 2 passed, 3 cut off/);

  const { runs } = await json('ls');
  const { results, draws } = await json('report', runs[0].run.slice(0, 6));
  const { model, task, planned, valid, invalid, errors, passed, basis } = results[0];
  assert.deepEqual(
    [model, task, planned, valid, invalid, errors, passed, basis],
    ['openai/m', 'groundwater', 5, 2, 3, 0, 2, ['code']],
  );
  assert.deepEqual([draws[0].reason, draws[0].code, draws[0].artifact], ['truncated', null, null]);
  assert.deepEqual([draws[4].code.points, draws[4].code.max, draws[4].live.state], [20, 20, 'not_measured']);

  const part = async (name) => (await run('show', draws[4].id.slice(0, 10), '--part', name)).bytes;
  const [prompt, request, answer, reasoning, artifact] = await Promise.all(
    ['prompt', 'request', 'answer', 'reasoning', 'artifact'].map(part),
  );
  assert.equal(String(prompt), endpoint.requests[4].prompt);
  assert.deepEqual(JSON.parse(request), endpoint.requests[4].body);
  assert.deepEqual({ answer: String(answer), reasoning: String(reasoning) }, good({ index: 4 }));
  assert.equal(sha256(artifact), draws[4].artifact);
  assert.ok(answer.includes(artifact));
  const address = new URL(endpoint.baseUrl).host;
  assert.deepEqual(
    filesUnder(join(cwd, '.keepbench/blobs')).filter(({ bytes }) => bytes.includes(address)),
    [],
  );
});

test('a control that misbehaves or is missing gives exit 3 before anything is sent, stored or scored', async (t) => {
  const endpoint = await testEndpoint(t, good);
  const { run, json, cwd } = inNewFolder({ 'page.html': controlFile('groundwater') });
  await run('init', 'mine');
  assert.equal((await run('controls', 'mine', '--no-browser')).status, 0);
  const control = (name) => join(cwd, 'mine/controls/spring', name);
  writeFileSync(control('bad.html'), readFileSync(control('good.html')));
  assertOneMessage(await run(...runOn(endpoint.baseUrl, ['mine'])), 3, /spring, bad \(code\): expected a fail/);
  rmSync(control('bad.html'));
  assertOneMessage(await run('score', 'page.html', '--suite', 'mine', '--no-browser'), 3, /bad/);
  assertOneMessage(await run('import', 'page.html', '--suite', 'mine', '--model', 'x', '--no-browser'), 3, /bad/);
  assert.deepEqual([endpoint.requests, await json('ls')], [[], { runs: [] }]);
});

test('a dead endpoint gives one message, exit 4 and a report, and the run can be finished elsewhere', async (t) => {
  const dead = await startChatServer(good);
  await dead.close();
  const { cwd, json } = inNewFolder();
  // A real process, which must end by itself and print nothing else.
  const failed = await keepbench([...runOn(dead.baseUrl), '--draws', '3', '--retries', '0', '--json'], { cwd });
  assertOneMessage(failed, 4, /Stopped asking openai\/m/);
  const report = JSON.parse(failed.stdout);
  assert.deepEqual([report.results[0].errors, report.results[0].passRate], [3, null]);
  const endpoint = await testEndpoint(t, good);
  assert.equal((await json('resume', report.run, '--base-url', endpoint.baseUrl)).results[0].passed, 3);
});

test('Ctrl-C leaves a run that resume finishes, with nothing asked twice', async (t) => {
  const { cwd, json } = inNewFolder();
  const endpoint = await testEndpoint(t, async (request) => {
    if (request.index === 1) {
      running.child.kill('SIGINT');
      await running.printed(/Stopping/);
    }
    return good(request);
  });
  const running = startKeepbench([...runOn(endpoint.baseUrl), '--concurrency', '1', '--json'], { cwd });
  const { status, stdout } = await running.finished;
  assert.deepEqual([status, JSON.parse(stdout).results[0].valid], [4, 2]);
  assert.equal((await json('resume', JSON.parse(stdout).run)).results[0].passed, 5);
  assert.equal(endpoint.requests.length, 5);
});

test('score and a dry run store nothing; import marks a file that ends early', async () => {
  const page = controlFile('groundwater');
  const { json, cwd } = inNewFolder({ 'a.html': page, 'b.md': `\`\`\`html\n${page.slice(0, 3000)}` });
  const files = ['b.md', 'a.html', '--task', 'groundwater', '--no-browser'];
  const scored = (await json('score', ...files)).files;
  assert.deepEqual(
    scored.map(({ file, artifact, code }) => [file, artifact, code?.points]),
    [
      ['b.md', null, undefined],
      ['a.html', sha256(page), 20],
    ],
  );
  const estimate = await json(
    'run',
    'simulations',
    '--task',
    'groundwater',
    '--model',
    'openai/m',
    '--dry-run',
    '--max-tokens',
    '1000',
    '--price',
    '0,2',
  );
  assert.deepEqual([estimate.requests, estimate.models[0].outputTokens, estimate.cost], [5, 5000, 0.01]);
  assert.equal(existsSync(join(cwd, '.keepbench')), false);

  const imported = await json('import', ...files, '--model', 'elsewhere');
  assert.deepEqual(
    [imported.origin, ...imported.draws.map(({ reason }) => reason)],
    ['imported', 'suspected_truncation', null],
  );
});

test('bad usage gives exit 2 and one message that says what to do', async () => {
  const { run } = inNewFolder({ 'suite.yaml': 'name: a\ndraws: many\n' });
  const cases = [
    [['run', 'simulations', '--task', 'nope', '--model', 'openai/m'], /no task "nope"/],
    [['run', '.', '--model', 'openai/m'], /suite\.yaml:2: draws/],
    [['run', 'simulations', '--model', 'nobody/m'], /no provider "nobody"/],
    [['run', 'simulations', '--draws', '0'], /whole number/],
    [['--store', 'elsewhere', 'report', 'abc'], /no run "abc" in .*elsewhere/],
    [['frobnicate'], /unknown command/],
  ];
  for (const [args, pattern] of cases) assertOneMessage(await run(...args), 2, pattern);
});

test('every command has help with an example, --json and --store', async () => {
  for (const { name, load } of COMMANDS) {
    let help = '';
    const command = new Command(name).configureOutput({ writeOut: (text) => (help += text) });
    (await load()).define(command);
    command.outputHelp();
    assert.match(help, new RegExp(`--store[^]*--json[^]*Example:\\n.*keepbench ${name}\\b`), name);
  }
});

test("a suite's key and headers do not follow its model to an address given by flag", () => {
  const listed = [
    { model: 'openai/m', keyEnv: 'OFFICIAL', headers: { a: 'b' }, settings: { temperature: 1, maxTokens: 5 } },
  ];
  const [moved] = chosenModels({ model: ['openai/m'], baseUrl: 'https://relay.example/v1', maxTokens: 9 }, listed);
  assert.deepEqual(
    [moved.keyEnv, moved.headers, moved.settings],
    [undefined, undefined, { temperature: 1, maxTokens: 9 }],
  );
  assert.equal(chosenModels({}, listed)[0].keyEnv, 'OFFICIAL');
});
