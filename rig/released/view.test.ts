import { test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const { renderView } = await internals.view();

test('a view has the bytes that it had at release, with and without pinned libraries', () =>
  assertSameResults('view', (original, links) => renderView(original, links)));
