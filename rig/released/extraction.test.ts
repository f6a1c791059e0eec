import { test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const { extractArtifact, splitInlineReasoning } = await internals.extraction();

test('inline reasoning is split from an answer as it was at release', () =>
  assertSameResults('reasoning', (answer) => splitInlineReasoning(answer)));

test('the same file is found in an answer, by the same rule', () =>
  assertSameResults('extraction', (answer) => extractArtifact(answer)));
