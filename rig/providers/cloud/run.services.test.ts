import assert from 'node:assert/strict';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { keepbench } from '../../testing/command.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { testEndpoint } from '../../testing/endpoint.js';
import { filesUnder, tempFolder } from '../../testing/folders.js';
import { awsServer } from './testing/aws-server.js';
import { azureServer } from './testing/azure-server.js';
import { googleServer, LOCATION, PROJECT } from './testing/google-server.js';

test('every cloud signs in, passes doctor, and gives draws that pass an audit and hold no token', async (t) => {
  const servers = [await awsServer(t), await googleServer(t), await azureServer(t)];
  const relay = await testEndpoint(t, () => ({ answer: 'From the relay.' }));
  const env = Object.assign(
    { OPENAI_BASE_URL: relay.baseUrl, OPENAI_API_KEY: 'PLANTED-relay-key' },
    ...servers.map((server) => server.env),
  );
  const route = `${servers[1].url}/v1/projects/${PROJECT}/locations/${LOCATION}/publishers/anthropic/models/sample:streamRawPredict`;
  const clouds = [
    'bedrock/eu.anthropic.claude-sample-v1:0',
    'bedrock/sample',
    'vertex/claude-sample@1',
    'vertex/sample',
    'azure/sample',
    'azure-responses/sample',
  ];
  const models = [
    ...[...clouds, 'openai/sample'].map((model) => ({ model })),
    { model: 'anthropic/sample', baseUrl: route },
  ];
  const cwd = tempFolder();
  const command = async (...args) => {
    // What the clouds' libraries print is seen only from outside the process.
    const run = ['doctor', 'run'].includes(args[0]) ? keepbench : keepbenchHere;
    const { status, stdout, stderr } = await run(args, { cwd, env });
    assert.equal(status, 0, stdout + stderr);
    assert.doesNotMatch(stdout + stderr, /PLANTED/);
    return stdout;
  };
  await command('init', 'suite');
  await command('doctor', '--model', ...clouds);
  appendFileSync(join(cwd, 'suite/suite.yaml'), `\nmodels: ${JSON.stringify(models)}\n`);

  for (const server of servers) {
    server.reply = ({ headers }) => ({
      answer: `${headers['x-amz-security-token'] ?? headers.authorization}`.match(/.{1,9}/g),
    });
  }
  const { run, results } = JSON.parse(await command('run', 'suite', '--draws', '1', '--no-browser', '--json'));
  assert.deepEqual(
    results.map(({ valid }) => valid),
    models.map(() => 1),
  );
  assert.equal(relay.requests[0].headers.authorization, 'Bearer PLANTED-relay-key');
  assert.equal(servers[1].seen.at(-1).headers['x-goog-user-project'], PROJECT);

  await command('publish', run);
  await command('export', 'site');
  await command('audit', 'site');
  const stored = filesUnder(join(cwd, '.keepbench'));
  assert.ok(stored.some(({ bytes }) => String(bytes) === '[REDACTED]'));
  for (const { path, bytes } of stored) assert.doesNotMatch(String(bytes), /PLANTED/, path);
  for (const { path, bytes } of filesUnder(join(cwd, 'site'))) assert.ok(!bytes.includes(PROJECT), path);
});

test('credentials that cannot be had stop a run before it is planned', async (t) => {
  const server = await azureServer(t);
  server.signInFails = 400;
  const cwd = tempFolder();
  const { status, stderr } = await keepbench(['run', 'simulations', '--model', 'azure/sample', '--no-browser'], {
    cwd,
    env: server.env,
  });
  assert.equal(status, 2, stderr);
  assert.match(stderr, /No usable Azure credentials.*az login/s);
  assert.ok(!existsSync(join(cwd, '.keepbench/plans')));
});
