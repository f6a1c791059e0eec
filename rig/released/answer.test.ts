import { test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const { itemTask, choiceTask, readChoice } = await internals.items();
const store = await internals.memoryStore();
const competence = await (await internals.kinds()).loadKind('competence');
const scorer = await competence.openScorer({ store, browser: false, versions: { answer: 'answer/1' } });

const NO_HASH = '0'.repeat(64);
const taskWith = (rubric) => ({
  type: 'task',
  format: 1,
  kind: 'competence',
  id: 'item',
  title: 'Item',
  tags: [],
  prompt: NO_HASH,
  rubric,
  files: {},
});

test('answer/1 grades and explains as it did at release', () =>
  assertSameResults('answer', async (rubric, answer) => {
    const submission = { answer: Buffer.from(answer), imported: false, seed: NO_HASH };
    const { artifact, rule, measures, files } = await scorer.score(taskWith(rubric), submission);
    return { artifact, rule, measures, files };
  }));

test('the controls of an item come out as they did at release', () =>
  assertSameResults('answer/controls', (rubric) => scorer.controls(taskWith(rubric))));

test('a seed gives the same item from every generator at every level', () =>
  assertSameResults('items', (generator, level, seed) => itemTask(generator, level, seed)));

test('the open questions are asked in the same words', () =>
  assertSameResults('items/questions', (question) => choiceTask(question)));

test('an answer to an open question is read as it was at release', () =>
  assertSameResults('items/choices', (answer) => readChoice(answer)));
