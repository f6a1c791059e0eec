import assert from 'node:assert/strict';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findChromium } from '../../kinds/simulation/browser/find.js';
import { sha256 } from '../../records/hash.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { keepbench } from '../../testing/command.js';
import { filesUnder, tempFolder } from '../../testing/folders.js';
import { Judge } from '../judge.js';

// As on Debian, the program is a script that takes more flags from a file.
const home = tempFolder({ flags: '' });
const script = join(home, 'browser');
writeFileSync(script, `#!/bin/sh\nexec '${await findChromium()}' $(cat '${home}/flags') "$@"\n`);
chmodSync(script, 0o755);
Object.assign(process.env, { KEEPBENCH_CHROMIUM: script, XDG_STATE_HOME: tempFolder() });

const suite = tempFolder({
  'suite.yaml': 'name: discs\ntasks:\n  - { id: disc, prompt: Move a disc., scores: [live] }\n',
});

/** A process with a new, empty store. */
async function session(use = async () => {}) {
  const store = new Store(memoryBackend());
  const { tasks } = await loadSuite(suite, store);
  const events = [];
  return Judge.with(store, tasks, { onEvent: (event) => events.push(event) }, async (judge) => {
    await use(judge, store, tasks[0]);
    return { remembered: events.some(({ message = '' }) => /remembered/.test(message)), controls: judge.controls };
  });
}

test('a pass in a browser is remembered for a new store, and not for a browser with other flags', async () => {
  const first = await session();
  const second = await session(async (judge) => {
    const blank = { answer: Buffer.from('<html><body></body></html>'), imported: false, seed: sha256('seed') };
    assert.equal((await judge.judge('disc', blank)).measures.live.passed, false);
  });
  assert.deepEqual([first.remembered, second.remembered], [false, true]);
  assert.deepEqual(second.controls, first.controls);
  writeFileSync(join(home, 'flags'), '--disable-remote-fonts');
  assert.equal((await session()).remembered, false);
});

test('a pass never vouches for a zero from a browser that has broken since', async () => {
  await session();
  const scoring = session(async (judge, store, task) => {
    const answer = await store.getBlob(task.files['controls/good.html']);
    await judge.scorer.close();
    await judge.judge('disc', { answer, imported: false, seed: sha256('seed') });
  });
  await assert.rejects(scoring, { code: 'control_failed', message: /passed earlier.*disc, good \(live\)/s });
});

test('`keepbench controls` runs them again, and notes the new pass', async () => {
  const env = { KEEPBENCH_CACHE: tempFolder() };
  const passAfterControls = async () => {
    const { status, stderr } = await keepbench(['controls', suite], { env });
    assert.deepEqual([status, /remembered/.test(stderr)], [0, false]);
    return filesUnder(join(env.KEEPBENCH_CACHE, 'controls'));
  };
  const [[first], [second, ...others]] = [await passAfterControls(), await passAfterControls()];
  assert.deepEqual([second.path, others], [first.path, []]);
  assert.notDeepEqual(second.bytes, first.bytes);
});
