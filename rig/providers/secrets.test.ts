import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolveEndpoint } from './endpoint.js';
import { knownSecrets, redact, redactText } from './secrets.js';
import { ask, KEY } from './testing/ask.js';
import { ENCODERS } from './testing/encoders.js';
import { data, piecesOf } from './testing/scripts.js';

test('every key is known, sent or not', () => {
  const secret = {
    ANTHROPIC_API_KEY: 'sk-ant-0123456789',
    AWS_SECRET_ACCESS_KEY: 'aws/secret+0123',
    AWS_SESSION_TOKEN: 'aws-session-0123',
    HF_TOKEN: 'hf_0123456789',
    RELAY: 'relay-0123',
    TEAM: 'team-0123',
  };
  const env = { ...secret, HTTPS_PROXY: 'http://me:proxy-0123@proxy.example', TOKEN_FILE: '/run/secrets/token' };
  const headers = { 'X-Team': '${TEAM}', Authorization: 'Bearer literal-0123', 'X-Title': 'not a secret at all' };
  const endpoint = resolveEndpoint({ provider: 'openai', model: 'm', keyEnv: 'RELAY', headers }, env);
  const expected = [...Object.values(secret), 'proxy-0123', 'literal-0123'];
  assert.deepEqual(knownSecrets(env, [endpoint]).sort(), expected.sort());
});

test('a placeholder is not a secret, so answers keep their words', () => {
  for (const key of ['', 'x', 'EMPTY', 'ollama', 'placeholder', '12345678', '000000000000', 'sk-no-key-required']) {
    assert.deepEqual(knownSecrets({ OPENAI_API_KEY: key }, []), [], key);
  }
});

test('a secret is replaced however it is escaped', () => {
  const escaped = KEY.replace('s', '\\u0073').replace('/', '\\/').replace('+', '\\u002B');
  for (const written of [KEY, escaped, escaped.replaceAll('\\', '\\\\'), encodeURIComponent(KEY)]) {
    assert.equal(redactText(`"a ${written} b"`, [KEY]), '"a [REDACTED] b"');
  }
  assert.equal(redactText('key-0123-more', ['key-0123', 'key-0123-more']), '[REDACTED]');
});

test('a secret as long as a session token is replaced', () => {
  const token = 'Zx9/'.repeat(4000);
  assert.equal(redactText(`\\n${token.replaceAll('/', '\\/')}\\"`, [token]), '\\n[REDACTED]\\"');
});

test('all other bytes stay as they were, valid UTF-8 or not', () => {
  const around = (middle) => Buffer.concat([Buffer.from([0xff, 0xc3]), Buffer.from(middle), Buffer.from('水')]);
  assert.deepEqual(redact(around(KEY), [KEY]), { bytes: around('[REDACTED]'), redacted: true });
  assert.deepEqual(redact(around('sk-'), [KEY]), { bytes: around('sk-'), redacted: false });
});

test('a secret in a prompt is not stored with the request', async (t) => {
  const reply = (response) => response.end(piecesOf(ENCODERS.openai).join(''));
  const { request, redacted } = await ask(t, 'openai', reply, { prompt: `Use ${KEY}` });
  assert.match(String(request), /"Use \[REDACTED\]"/);
  assert.equal(redacted, true);
});

test('a short key is taken out of an error, and left in an answer', async (t) => {
  const refuse = (response) => response.writeHead(401).end('{"error":"bad key world"}');
  const answer = (response) => response.end(piecesOf(ENCODERS.openai).join(''));
  assert.equal(String((await ask(t, 'openai', refuse, { key: 'world' })).wire), '{"error":"bad key [REDACTED]"}');
  assert.equal((await ask(t, 'openai', answer, { key: 'world' })).reading.answer, 'Hello, world');
});

test('a key is taken out of deltas that a failure left unread', async (t) => {
  const body = piecesOf(ENCODERS.openai, { answer: KEY.match(/.{1,12}/g) }).join('');
  const { wire, redacted } = await ask(t, 'openai', (response) => response.end(`data: {\n\n`.repeat(2) + body));
  assert.doesNotMatch(String(wire), /planted/);
  assert.equal(redacted, true);
});

test('a response is not kept when its secret cannot be taken out', async (t) => {
  const deltas = [{ content: KEY.slice(0, 9) }, { refusal: KEY.slice(9) }];
  const body = deltas.map((delta) => data({ choices: [{ delta, finish_reason: 'stop' }] })).join('');
  const { wire, reading } = await ask(t, 'openai', (response) => response.end(body));
  assert.deepEqual([wire, reading.answer, reading.outcome.reason], [null, '', 'secret_in_response']);
});
