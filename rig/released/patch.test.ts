import { after, test } from 'node:test';
import { frozen } from './frozen.js';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const patch = await internals.patch();

function edited(answer, tree, shown) {
  let read;
  try {
    read = patch.readEdits(answer, tree, shown);
    const patched = patch.applyEdits(tree, read.edits);
    return { rule: read.rule, patched, trend: patch.trendOf(tree, patched) };
  } catch (error) {
    return { rule: read?.rule, fault: error.message };
  }
}

test('edits in every format change the same bytes, or fail in the same words', () =>
  assertSameResults('patch/edits', edited));

test('a repo task is asked in the same words', () =>
  assertSameResults('patch/prompts', (instruction, tree, show) => patch.promptFor(instruction, tree, show)));

test('the same counts and telling lines are read from a log', () =>
  assertSameResults('patch/logs', (log) => ({
    passed: patch.testsPassed(log),
    mutation: patch.mutationScore(log),
    telling: patch.tellingLines(log, 5),
  })));

// The commands are a few lines of shell from the fixture, so they need no sandbox.
test('patch/1 gives the points, evidence and logs that it did at release', async () => {
  const store = await internals.memoryStore();
  const { task, blobs } = frozen('patch/task');
  for (const blob of blobs) await store.putBlob(blob);
  const repo = await (await internals.kinds()).loadKind('repo');
  const scorer = await repo.openScorer({ store, browser: false, unsandboxed: true, versions: { patch: 'patch/1' } });
  after(() => scorer.close());
  await assertSameResults('patch/scores', async (answer) => {
    const { artifact, rule, measures, files } = await scorer.score(task, {
      answer,
      imported: false,
      seed: '0'.repeat(64),
    });
    return { artifact, rule, measures, files };
  });
});
