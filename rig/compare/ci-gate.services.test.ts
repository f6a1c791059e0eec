import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { packagePath } from '../package-files.js';
import { startChatServer } from '../samples/chat-server.js';
import { openStore } from '../store/open.js';
import { loadSuite } from '../suite/load.js';
import { ENTRY, watch } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { fail, pass, scriptedFolder, scriptedRun } from './testing/scripted-runs.js';

test('the example gate pays nothing without its baseline, and fails a worse model with its reports', async (t) => {
  const cwd = tempFolder({ keepbench: `#!/bin/sh\nexec '${process.execPath}' '${ENTRY.join("' '")}' "$@"\n` });
  chmodSync(join(cwd, 'keepbench'), 0o755);
  const store = await openStore(join(cwd, '.keepbench'));
  const suite = scriptedFolder(['auth', 'billing'].map((id) => ({ id, tags: [id] })));
  const baseline = await scriptedRun(store, await loadSuite(suite, store));
  let requests = 0;
  const server = await startChatServer(({ prompt }) => (prompt.startsWith('auth') ? fail : pass)(`${requests++}`));
  t.after(() => server.close());

  const gate = (name) => {
    const run = [suite, '--model', 'openai/sample', '--base-url', server.baseUrl, '--no-browser'];
    const args = [packagePath('deploy/ci/gate.sh'), name, packagePath('deploy/ci/contract.yaml'), ...run];
    return watch(spawn('sh', args, { cwd, env: { HOME: cwd, PATH: cwd + delimiter + process.env.PATH } })).finished;
  };
  assert.deepEqual([(await gate('missing')).status, requests], [2, 0]);
  assert.deepEqual([(await gate(baseline)).status, requests], [1, 10]);
  assert.match(
    readFileSync(join(cwd, 'comparison.md'), 'utf8'),
    /In auth, the candidate passes 0%, under the floor of 90%/,
  );
  assert.match(readFileSync(join(cwd, 'comparison.xml'), 'utf8'), /name="area auth"><failure/);
});
