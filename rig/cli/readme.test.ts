import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { startSampleHost } from '../check/testing/sample-host.js';
import { packagePath } from '../package-files.js';
import { startKeepbench } from '../testing/command.js';
import { keepbenchHere } from '../testing/command-here.js';
import { testEndpoint } from '../testing/endpoint.js';
import { tempFolder } from '../testing/folders.js';

// The README's `npm start` is run on a fresh clone by rig/build/install.services.test.ts.

const blocks = readFileSync(packagePath('README.md'), 'utf8').match(/```sh\n[^`]+/g);
const commands = blocks.flatMap((block) =>
  [...block.matchAll(/^keepbench ([^#\n]+)/gm)].map(([, line]) => line.trim()),
);
const FREE_PORTS = ['--port', '0', '--artifact-port', '0'];

test("the README's commands work in order, on a machine with no browser", async (t) => {
  const page = readFileSync(packagePath('rig/suite/starter/controls/spring/good.html'), 'utf8');
  const local = await testEndpoint(t, ({ index }) => ({ answer: `Sample ${index}.\n\`\`\`html\n${page}\`\`\`` }));
  const host = await startSampleHost({ accuracy: 1 });
  t.after(() => host.close());
  const place = {
    cwd: tempFolder(),
    env: { PATH: '', KEEPBENCH_CHROMIUM: '', PLAYWRIGHT_BROWSERS_PATH: tempFolder(), RELAY_KEY: 'relay' },
  };
  const standIns = { 'http://127.0.0.1:8000/v1': local.baseUrl, 'https://relay.example/v1': host.baseUrl };
  const smaller = {
    baseline: ['--base-url', host.baseUrl, '--items', '72', '--pilot-items', '36', '--choices', '3'],
    check: ['--items', '36', '--choices', '3'],
  };
  const printed = {};

  async function serve(args) {
    const server = startKeepbench([...args, ...FREE_PORTS], place);
    t.after(() => server.child.kill());
    return (await server.printed(/Site: +(\S+)\n/))[1];
  }

  for (const line of commands) {
    const [name, ...args] = line.split(/ +/).map((word) => standIns[word] ?? word.replace(/^RUN/, standIns.RUN));
    if (name === 'serve') {
      assert.match(await (await fetch(await serve([name, ...args]))).text(), /openai\/new/);
      continue;
    }
    if (name === 'audit') args[0] = await serve(['serve', '--public']);
    const { status, stdout, stderr } = await keepbenchHere([name, ...args, ...(smaller[name] ?? [])], place);
    assert.equal(status, 0, `keepbench ${line}\n${stderr}${stdout}`);
    printed[name] = (printed[name] ?? '') + stdout + stderr;
    if (name === 'run') standIns.RUN ??= stdout.match(/^Run (\w+)/)?.[1];
  }

  assert.equal(local.requests.length, 64);
  assert.match(printed.run, /openai\/new +spring +30 of 30 passed/);
  if (process.platform === 'linux') assert.match(printed.run, /code only.*playwright-core install/);
  assert.match(printed.board, /openai\/new .* 32 of 32 passed/);
  assert.match(printed.compare, /not worse/i);
  assert.match(printed.audit, /passed/i);
  assert.match(printed.check, /consistent/i);
});
