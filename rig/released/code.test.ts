import { after, test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const store = await internals.memoryStore();
const simulation = await (await internals.kinds()).loadKind('simulation');
const scorer = await simulation.openScorer({ store, browser: false, versions: { code: 'code/1' } });
after(() => scorer.close());

test('code/1 gives the points and quotes the evidence that it did at release', () =>
  assertSameResults('code', async (task, answer) => {
    const { artifact, rule, measures } = await scorer.score(task, { answer, imported: false, seed: '0'.repeat(64) });
    return { artifact, rule, code: measures.code };
  }));
