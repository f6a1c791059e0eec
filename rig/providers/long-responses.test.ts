import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { constants, inflateRawSync } from 'node:zlib';
import { tempFolder } from '../testing/folders.js';
import { directProtocols } from './cloud/clouds.js';
import { claudeFrames } from './cloud/testing/frames.js';
import { READERS } from './readers.js';
import { ResponseSpool } from './response-spool.js';
import { redactText } from './secrets.js';
import { ask, KEY } from './testing/ask.js';
import { ENCODERS } from './testing/encoders.js';
import { piecesOf, script } from './testing/scripts.js';

/** Enough for several pieces of a spool, and many runs of lines. */
const TOKENS = Array.from({ length: 1500 }, (_, index) => `${index} ρ→🌊 "${'word '.repeat(60)}"\n`);
const TEXT = TOKENS.join('');
const LONG = Buffer.from(piecesOf(ENCODERS.openai, { answer: TOKENS }).join(''));

function inTemporaryFolder(t, folder) {
  const before = process.env.TMPDIR;
  process.env.TMPDIR = folder;
  t.after(() => (before === undefined ? delete process.env.TMPDIR : Object.assign(process.env, { TMPDIR: before })));
}

function openFilesIn(folder) {
  const links = readdirSync('/proc/self/fd').map((name) => join('/proc/self/fd', name));
  return links.filter((link) => existsSync(link) && readlinkSync(link).startsWith(folder));
}

const onLinux = { skip: process.platform !== 'linux' };

test('a long stream of any protocol, with any line ending, is read whole by each version', async () => {
  for (const version of ['reading/1', 'reading/2']) {
    const reader = await READERS.load(version);
    for (const { name } of directProtocols()) {
      const sent = `\n${piecesOf(ENCODERS[name], { answer: TOKENS.slice(0, 300) }).join('')}`;
      for (const ending of ['\n', '\r\n']) {
        const { outcome, answer } = reader.read(name, 200, Buffer.from(sent.replaceAll('\n', ending)), {
          maxTokens: 99,
        });
        assert.deepEqual([name, outcome.status, answer === TOKENS.slice(0, 300).join('')], [name, 'valid', true]);
      }
    }
  }
});

test('one long JSON value over many lines is not taken for JSON lines', async () => {
  const whole = { ...ENCODERS.openai.whole(script()), filler: TOKENS };
  const reader = await READERS.load(READERS.newest);
  const wire = Buffer.from(JSON.stringify(whole, null, 2));
  assert.equal(reader.read('openai', 200, wire, { maxTokens: 99 }).answer, 'Hello, world');
});

test('a long response is kept byte for byte, and so is one that broke off', async (t) => {
  const whole = await ask(t, 'openai', (response) => response.end(LONG));
  assert.ok(whole.wire.equals(LONG) && whole.reading.answer === TEXT);
  const part = LONG.subarray(0, -1000);
  const broken = await ask(t, 'openai', (response) => response.write(part, () => response.destroy()));
  assert.ok(broken.wire.equals(part));
  assert.equal(broken.reading.outcome.reason, 'incomplete_stream');
});

test('a long response that does not compress is kept byte for byte too', async (t) => {
  const noise = Buffer.concat([Buffer.from('<'), randomBytes(300_000)]);
  assert.ok((await ask(t, 'openai', (response) => response.end(noise))).wire.equals(noise));
});

test('a secret goes from a long response, whole or spelled out over events, finished or not', async (t) => {
  const answer = [KEY, ...TOKENS, ...KEY, ...TOKENS.slice(0, 20)];
  const expected = answer.join('').replaceAll(KEY, '[REDACTED]');
  const pieces = piecesOf(ENCODERS.openai, { answer });
  const cases = [
    ['openai', pieces.join('')],
    ['openai', pieces.slice(0, -3).join('')],
    ['bedrock', Buffer.concat(claudeFrames(script({ answer })))],
  ];
  for (const [provider, sent] of cases) {
    const { reading, redacted } = await ask(t, provider, (response) => response.end(sent));
    assert.ok(redacted && reading.answer === expected, provider);
  }
});

test('a secret of several lines is found wherever it lies in a long text', () => {
  const secret = 'first-line-of-a-key\nsecond-line';
  for (let before = 32_740; before < 32_780; before += 3) {
    const text = redactText(`${'x'.repeat(before)}${secret}\nend`, [secret]);
    assert.equal(text.slice(before), '[REDACTED]\nend');
  }
});

test('a response goes to disk as it arrives, unreadable and with no name to be left behind', onLinux, async (t) => {
  const folder = tempFolder();
  inTemporaryFolder(t, folder);
  const spool = new ResponseSpool();
  spool.add(Buffer.from(KEY));
  assert.deepEqual(openFilesIn(folder), []);
  spool.add(LONG);

  const onDisk = readFileSync(openFilesIn(folder)[0]);
  assert.ok(onDisk.length > 1000 && !onDisk.includes(KEY));
  let readable = '';
  try {
    readable = String(inflateRawSync(onDisk, { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {}
  assert.ok(!readable.includes(KEY));
  assert.deepEqual(readdirSync(folder), []);

  assert.ok(await spool.read(async (exact) => exact.equals(Buffer.concat([Buffer.from(KEY), LONG]))));
  assert.deepEqual(openFilesIn(folder), []);
});

test('a request that is abandoned frees its room on disk', onLinux, async (t) => {
  const folder = tempFolder();
  inTemporaryFolder(t, folder);
  const abandon = new AbortController();
  const respond = async (response) => {
    response.write(LONG.subarray(0, -1000));
    while (openFilesIn(folder).length === 0) await new Promise(setImmediate);
    abandon.abort();
  };
  await assert.rejects(ask(t, 'openai', respond, { signal: abandon.signal }), { name: 'AbortError' });
  assert.deepEqual(openFilesIn(folder), []);
});

test('a response that the disk will not take is kept all the same', async (t) => {
  inTemporaryFolder(t, join(tempFolder(), 'not-there'));
  assert.ok((await ask(t, 'openai', (response) => response.end(LONG))).wire.equals(LONG));
});

test('of long responses that end together, one at a time is whole in memory', async () => {
  let [held, most] = [0, 0];
  const read = () => {
    const spool = new ResponseSpool();
    spool.add(LONG);
    return spool.read(async () => {
      most = Math.max(most, ++held);
      await new Promise((resolve) => setTimeout(resolve, 10));
      held--;
    });
  };
  await Promise.all([read(), read(), read()]);
  assert.equal(most, 1);
});
