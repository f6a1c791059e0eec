import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sketchedRun } from '../../boards/testing/sketched-run.js';
import { retireRun } from '../../publication/retire.js';
import { openStore } from '../../store/open.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { tempFolder } from '../../testing/folders.js';

const place = tempFolder();
const store = await openStore(place);
const effort = (reasoningEffort) => ({ settings: { maxTokens: 1000, reasoningEffort } });
const served = ({ repeat }) => ({ upstream: repeat ? 'east' : 'west' });
const high = await sketchedRun(store, { cells: { m: { a: 'PP', b: 'PF' } }, model: effort('high'), served });
const low = await sketchedRun(store, {
  cells: { m: { a: 'FN', b: '' }, '=n|': { a: '', b: 'P' } },
  model: effort('low'),
});
const junk = await sketchedRun(store, { cells: { m: { a: 'F' } }, model: effort('high') });
await retireRun(store, junk.run, { reason: 'Junk.' });

async function printed(...args) {
  const { status, stdout, stderr } = await keepbenchHere([...args, '--store', place]);
  assert.equal(status, 0, stderr);
  return stdout;
}

describe('on a store with two efforts and an uneven run', () => {
  test('board ranks who has every task, and lists the rest with the way to compare them', async () => {
    const text = await printed('board');
    assert.match(text, /^1 +openai\/m \(high\) +75% \(\d+–\d+\) +0% +88% +2 of 2 +3 of 4 passed +1 /m);
    assert.match(text, /^– +openai\/m \(low\) +0% .* 1 of 2 /m);
    assert.match(text, /^openai\/m \(high\) +2\/2 +1\/2$/m);
    assert.match(text, /Not ranked.*--task[\s\S]*2 upstreams[\s\S]*Retired/);
  });

  test('board takes a suite by its folder, and ranks chosen models on the tasks that they share', async () => {
    const suite = tempFolder({ 'suite.yaml': 'name: toys' });
    const { boards } = JSON.parse(await printed('board', suite, '--model', 'openai/m', '--shared-tasks', '--json'));
    const [{ tasks, standings }] = boards;
    const { model, label, judged, passed, runs, rank } = standings[0];
    assert.deepEqual([tasks, standings.length], [['a'], 2]);
    assert.deepEqual(
      { model, label, judged, passed, runs, rank },
      {
        model: 'openai/m',
        label: 'openai/m (high)',
        judged: 2,
        passed: 2,
        runs: [high.run],
        rank: { best: 1, worst: 2 },
      },
    );
  });

  test('ls tells the runs of one model apart, and marks the retired one', async () => {
    assert.match(await printed('ls'), /\(high\) +retired: .*\n.*openai\/m \(low\), .*\n.*openai\/m \(high\) +3 of 4/);
  });

  test('report gives the settings and the failures, and no line for a cell that was planned empty', async () => {
    const text = await printed('report', low.run);
    assert.match(text, /openai\/m: low, max 1000 tokens/);
    assert.match(text, /^openai\/m +1 failed live, 1 gave no file +live\/motion ×1$/m);
    assert.doesNotMatch(text, /no valid draw|Unfinished/);
  });

  test('compare pairs the tasks that both models were given, and counts why draws failed', async () => {
    const args = ['compare', high.run, `${low.run}:openai/m`, '--shared-tasks', '--store', place];
    const { stdout } = await keepbenchHere(args);
    assert.match(stdout, /compares 1 task, and leaves out the rest: only the baseline has b/);
    assert.match(
      stdout,
      /failed live +0 of 2 +1 of 2\n +gave no file +0 of 2 +1 of 2\n +check live\/motion +0 of 2 +1 of 2/,
    );
  });
});
