import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { harvest } from '../../kinds/repo/harvest/harvest.js';
import { HARVEST, SUM, smallRepository } from '../../kinds/repo/testing/small-repository.js';
import { startRun } from '../../run/run.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { testEndpoint } from '../../testing/endpoint.js';
import { tempFolder } from '../../testing/folders.js';
import { compareRuns } from '../compare-runs.js';

const FIVE_LINES = 'a=1\nb=2\nc=3\nd=4\ne=5\n';
const write = (path, text) => `${path}\n<<<<<<< SEARCH\n=======\n${text}>>>>>>> REPLACE\n`;

test('branches and repeated lines in passing patches are signals, and a binary file is no script', async (t) => {
  const store = new Store(memoryBackend());
  const out = join(tempFolder(), 'tasks');
  await harvest(smallRepository(), { ...HARVEST, install: 'none', mutation: 'none', out, unsandboxed: true });
  const suite = await loadSuite(out, store);
  const runOf = async (answer) => {
    const { baseUrl } = await testEndpoint(t, () => ({ answer }));
    const request = { suite, draws: 8, models: [{ model: 'openai/sample', baseUrl }] };
    return (await startRun(store, request, { browser: false, unsandboxed: true, retries: 0, env: {} })).run;
  };
  const plain = await runOf(write('src/sum.sh', SUM));
  const bloat = `if true && true; then :; fi\n${FIVE_LINES}${FIVE_LINES}${SUM}`;
  const bloated = await runOf(write('src/sum.sh', bloat) + write('logo.bin', '\0думаю\n'));

  const { overall, verdict, signals } = await compareRuns(store, plain, bloated, {
    terms: () => ({ margin: 0.5, areas: new Map() }),
  });
  assert.deepEqual([overall.effect.baseline, overall.effect.candidate, verdict], [1, 1, 'not_worse']);
  assert.deepEqual(signals.measured.slice(-2), [
    { id: 'complexity', baseline: 0, candidate: 2, shifted: true },
    { id: 'duplication', baseline: 0, candidate: 5, shifted: true },
  ]);
  assert.deepEqual(signals.scripts, []);
});
