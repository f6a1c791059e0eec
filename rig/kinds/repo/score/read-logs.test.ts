import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mutationScore, testsPassed } from './read-logs.js';

test("the count of passed tests is read from each runner's summary", () => {
  const summaries = [
    '# pass  7',
    'ℹ pass 7',
    '  \x1b[32m7 passing\x1b[0m (9ms)',
    'Tests:  1 skipped, 7 passed, 8 total',
  ];
  for (const line of [...summaries, ' Tests  7 passed (7)', '=== 7 passed in 0.1s ===', 'Ran 7 tests in 0.0s']) {
    assert.equal(testsPassed(Buffer.from(`Test Files  2 passed (2)\r\n${line}\n`)), 7, line);
  }
  assert.equal(testsPassed(Buffer.from('Ran 9 tests in 0.0s\n\nOK (skipped=2)\n')), 7);
  assert.equal(testsPassed(Buffer.from('all good\n')), null);
});

test('the last mutation score counts, and one that is missing or impossible is no score', () => {
  assert.equal(mutationScore(Buffer.from('mutation score: 100\nMutation score: 62.5%\n')), 62.5);
  for (const log of ['', 'mutation score: NaN', 'mutation score: 140'])
    assert.equal(mutationScore(Buffer.from(log)), undefined);
});
