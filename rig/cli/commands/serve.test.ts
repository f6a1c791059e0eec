import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { publish } from '../../../server/testing/site.js';
import { openStore } from '../../store/open.js';
import { keepbench, startKeepbench } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';

const location = tempFolder();
const store = await openStore(location);
const { run } = await madeUpRun(store, { models: { a: 'P' } });
await publish(store, run);

test('serve prints both addresses, answers there, and stops cleanly', async (t) => {
  const { child, printed, finished } = startKeepbench([
    'serve',
    '--store',
    location,
    '--port',
    '0',
    '--artifact-port',
    '0',
  ]);
  t.after(() => child.kill());
  const [, site, artifacts] = await printed(/Site: +(\S+)\nArtifacts: +(\S+)\n/);
  assert.equal((await fetch(`${site}/runs/${run}`)).status, 200);
  assert.equal((await fetch(`${artifacts}/runs/${run}`)).status, 404);
  child.kill('SIGTERM');
  assert.equal((await finished).status, 0);
});

test('export says what it wrote and where', async () => {
  const { status, stdout } = await keepbench(['export', tempFolder(), '--store', location, '--json']);
  const { site, runs } = JSON.parse(stdout);
  assert.deepEqual([status, runs, existsSync(join(site, 'runs', run, 'index.html'))], [0, 1, true]);
});
