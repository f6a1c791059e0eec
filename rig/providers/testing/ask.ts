import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Settings } from '../../records/plan.js';
import { exactBytes } from '../../store/blob-forms.js';
import { resolveEndpoint } from '../endpoint.js';
import { type ExchangeOptions, exchange } from '../exchange.js';
import type { Exchange } from '../protocol.js';
import { knownSecrets } from '../secrets.js';
import { readResponse } from '../v2/read.js';
import { type Responder, type SeenRequest, wireServer } from './wire-server.js';

export const KEY = 'sk-planted/0123456789+abcdef';
export const LIMIT = 100;

interface AskOptions extends Partial<ExchangeOptions> {
  key?: string;
  prompt?: string;
  settings?: Partial<Settings>;
}

/** One exchange with a scripted server. Whatever happened, an auditor must read the stored bytes the same way. */
export async function ask(
  t: TestContext,
  provider: string,
  respond: Responder,
  { key = KEY, prompt = 'Say hello.', settings: chosen, ...options }: AskOptions = {},
): Promise<Exchange<Buffer> & { seen: SeenRequest[] }> {
  const { url, seen } = await wireServer(t, respond);
  const env = { CHOSEN: key };
  const endpoint = resolveEndpoint({ provider, model: 'sample', baseUrl: url, keyEnv: 'CHOSEN' }, env);
  const settings = { maxTokens: LIMIT, ...chosen };
  const result = await exchange(endpoint, prompt, settings, { secrets: knownSecrets(env, [endpoint]), ...options });
  const wire = result.wire && (await exactBytes(result.wire));
  assert.equal(wire === null, result.wire === null);
  if (wire && result.httpStatus) {
    assert.deepEqual(readResponse(provider, result.httpStatus, wire, settings), result.reading);
  }
  assert.equal(seen.length, 1);
  return { ...result, wire, seen };
}
