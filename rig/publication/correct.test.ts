import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { auditText } from '../audit/audit-text.js';
import { auditRun, bundleFile, copyOf, problemsOf, signing, slotsOf } from '../audit/testing/owner.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { answerWith, controlFile, sampleRun } from '../testing/sample-run.js';
import { correctRun } from './correct.js';
import { publishRun } from './publish.js';
import { readPublication } from './read-publication.js';

const PRIVATE = 'a-private-remark';
const secretFile = answerWith('groundwater', 'good', PRIVATE);

async function publishAnswers(store, answers) {
  const run = await sampleRun(store, { draws: answers.length, reply: ({ index }) => ({ answer: answers[index] }) });
  const { warnings } = await publishRun(store, run, signing);
  return { run, warnings, draws: (await slotsOf(store, run)).map(({ entry }) => entry.draw) };
}

const base = new Store(memoryBackend());
const first = await publishAnswers(base, [secretFile, answerWith('groundwater', 'good', 'harmless')]);
const withdraw = (store, { run, draws }) =>
  correctRun(store, run, { ...signing, reason: 'Personal data.', withdraw: [draws[0]] });
const isGivenOut = async (store, run, text) => readFileSync(await bundleFile(store, run)).includes(text);

test('a note needs a published run, a reason, and draws of that run', async () => {
  const store = copyOf(base);
  const unpublished = await sampleRun(store, { draws: 1 });
  const [stranger] = await slotsOf(store, unpublished);
  const options = { ...signing, reason: 'Why.' };
  await assert.rejects(correctRun(store, unpublished, options), /is not published/);
  await assert.rejects(correctRun(store, first.run, { ...options, reason: ' ' }), /needs a reason/);
  await assert.rejects(correctRun(store, first.run, { ...options, draws: [stranger.entry.draw] }), /not among/);
  assert.equal((await readPublication(store)).corrections.length, 0);
});

test("a correction's reason cannot drive the terminal or forge a line of the audit", async () => {
  const store = copyOf(base);
  await correctRun(store, first.run, { ...signing, reason: 'Typo.\u001b[2J\nFAILED: forged\r\u202e' });
  const text = auditText(await auditRun(store, first.run));
  assert.match(text, /note: Typo\..*FAILED: forged/);
  assert.doesNotMatch(text, /^FAILED|[^\P{Cc}\n]|\u202e/mu);
});

test('a withdrawal lists every blob and run that holds the content, and the audit passes and says so', async () => {
  const store = copyOf(base);
  const second = await publishAnswers(store, [`Other words around the same file.\n${secretFile}`]);
  assert.equal(await isGivenOut(store, second.run, PRIVATE), true);

  const { record } = await withdraw(store, first);
  assert.deepEqual(record.runs, [first.run, second.run]);
  assert.deepEqual(record.draws.toSorted(), [first.draws[0], second.draws[0]].sort());
  assert.equal(record.withdrawn.length, 5, 'two responses, two answers and their one artifact');
  for (const { run } of [first, second]) {
    assert.equal(await isGivenOut(store, run, PRIVATE), false);
    assert.match(
      auditText(await auditRun(store, run)),
      /^PASSED: .*owner's word: 1 score not recomputed, 2 withdrawn draws/m,
    );
  }
  assert.equal(await isGivenOut(store, first.run, 'harmless'), true);
});

test('withdrawn content stays withdrawn in a run that is published later', async () => {
  const store = copyOf(base);
  await withdraw(store, first);
  const later = await publishAnswers(store, [`Once more.\n${secretFile}`]);
  assert.match(later.warnings.join(), /withdrawn earlier/);
  assert.equal(await isGivenOut(store, later.run, PRIVATE), false);
  assert.deepEqual(problemsOf(await auditRun(store, later.run)), []);

  const unrelated = await publishAnswers(store, [answerWith('groundwater', 'good', 'new')]);
  assert.deepEqual(unrelated.warnings, []);
});

test('a file that is also a control stays public, with a warning', async () => {
  const store = copyOf(base);
  const copied = await publishAnswers(store, [controlFile('groundwater')]);
  const { warnings } = await withdraw(store, copied);
  assert.match(warnings.join(), /stays public/);
  assert.deepEqual(problemsOf(await auditRun(store, copied.run)), []);
});
