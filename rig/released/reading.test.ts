import { test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const { readResponse } = await internals.reading();

for (const provider of ['openai', 'openai-responses', 'anthropic', 'google', 'ollama', 'openrouter']) {
  test(`responses from ${provider} are read as they were at release`, () =>
    assertSameResults(`reading/${provider}`, (status, wire, settings) =>
      readResponse(provider, status, wire, settings),
    ));
}
