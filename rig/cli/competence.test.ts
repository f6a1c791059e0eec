import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withSampleHost } from '../check/testing/sample-host.js';
import { keepbenchHere } from '../testing/command-here.js';
import { tempFolder } from '../testing/folders.js';

const REFUSAL = { status: 401, body: '{"error":{"message":"A sample refusal."}}' };

function ask(store, habits, ...args) {
  return withSampleHost(habits, async ({ baseUrl }, { requests }) => {
    const result = await keepbenchHere([
      ...args,
      '--base-url',
      baseUrl,
      '--store',
      store,
      '--json',
      '--concurrency',
      '16',
    ]);
    return { ...result, requests, json: result.stdout ? JSON.parse(result.stdout) : null };
  });
}

test('with no baseline, check exits 2 and sends nothing', async () => {
  const { status, stderr, requests } = await ask(tempFolder(), {}, 'check', '--model', 'openai/sample');
  assert.deepEqual([status, requests.length], [2, 0]);
  assert.match(stderr, /no baseline for openai\/sample[\s\S]*keepbench baseline/);
});

test('a check exits 1 when degraded, 4 when inconclusive, and 0 once a resume finds it consistent', async () => {
  const store = tempFolder();
  const sizes = ['--items', '72', '--pilot-items', '36', '--choices', '0'];
  const baseline = await ask(store, {}, 'baseline', '--model', 'openai/sample', ...sizes);
  assert.deepEqual([baseline.status, baseline.json.summary.answered], [0, 72]);

  const check = ['check', '--model', 'openai/cheap', '--claimed', 'openai/sample', '--items', '18'];
  const degraded = await ask(store, { length: 1.5 }, ...check);
  assert.deepEqual(
    [degraded.status, degraded.json.verdict, degraded.json.baseline.run],
    [1, 'degraded', baseline.json.run],
  );
  assert.equal(degraded.requests[0].model, 'cheap');

  const refused = await ask(store, { instead: () => REFUSAL }, ...check);
  assert.deepEqual([refused.status, refused.json.verdict], [4, 'inconclusive']);
  const resumed = await ask(store, { accuracy: 1 }, 'resume', refused.json.run);
  assert.deepEqual([resumed.status, resumed.json.verdict], [0, 'consistent']);
});
