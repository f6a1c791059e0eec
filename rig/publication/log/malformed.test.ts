import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { test } from 'node:test';
import { FORMAT } from '../../records/fields.js';
import { sha256 } from '../../records/hash.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { openCheckpoint, rootOfEntries, signCheckpoint } from './checkpoint.js';
import { decodeEntry, isUnderstood } from './entry.js';
import { loadLog } from './log.js';
import { isKeyName, openNote, signNote, verifierOf } from './note.js';

const ORIGIN = 'example.org/log';
const [ownKey, otherKey] = [1, 2].map(() => generateKeyPairSync('ed25519').privateKey);
const verifier = verifierOf(ORIGIN, ownKey);
const ENTRY = {
  type: 'entry',
  format: FORMAT,
  index: 0,
  previous: null,
  at: '2025-01-01T00:00:00.000Z',
  key: verifier.text,
  action: 'plan',
  run: sha256('run'),
};
const checkpointOf = (size, root) => signNote(`${ORIGIN}\n${size}\n${root.toString('base64')}\n`, ORIGIN, ownKey);

/** Loads a chain of one entry for each set of changes. */
async function load(changes, sign = (ids) => signCheckpoint(ids, ORIGIN, ownKey)) {
  const store = new Store(memoryBackend());
  const ids = [];
  for (const [index, change] of changes.entries()) {
    ids.push(await store.putBlob(JSON.stringify({ ...ENTRY, index, previous: ids.at(-1) ?? null, ...change })));
  }
  return loadLog(store, ids.at(-1), sign(ids));
}

test('a signed chain is refused when an entry has the wrong number or key', async () => {
  assert.equal((await load([{}, {}])).entries.length, 2);
  await assert.rejects(load([{}, { index: 2 }]), /is number 1 of the chain but says 2/);
  await assert.rejects(load([{}, { key: verifierOf(ORIGIN, otherKey).text }]), /names another key/);
  await assert.rejects(load([{ key: 'no key' }]), /holds no verifier key/);
});

test("a checkpoint must have the log's key, its size and its root", async () => {
  for (const [sign, why] of [
    [(ids) => signCheckpoint(ids, ORIGIN, otherKey), /is not signed by/],
    [(ids) => checkpointOf(3, rootOfEntries(ids)), /does not sign the chain/],
    [(ids) => checkpointOf(2, rootOfEntries(ids.toReversed())), /does not sign the chain/],
  ]) {
    await assert.rejects(load([{}, {}], sign), why);
  }
});

test("a checkpoint's size is a plain positive number, and its root is 32 bytes", () => {
  const root = Buffer.alloc(32);
  assert.deepEqual(openCheckpoint(checkpointOf(120, root), verifier), { size: 120, root });
  for (const size of ['0', '01', '-1', '1e3', '1 ', '1'.repeat(11)]) {
    assert.equal(openCheckpoint(checkpointOf(size, root), verifier), null, size);
  }
  assert.equal(openCheckpoint(checkpointOf(1, root.subarray(1)), verifier), null);
  assert.equal(openCheckpoint(signNote(`${ORIGIN}\n1\n!\n`, ORIGIN, ownKey), verifier), null);
});

test('an entry of a newer format is read for its place in the chain, and a damaged one is corrupt', () => {
  const decoding = (value) => () => decodeEntry(Buffer.from(JSON.stringify(value)));
  assert.equal(isUnderstood(decoding({ ...ENTRY, format: FORMAT + 1, run: 'anything' })()), false);
  assert.throws(decoding({ format: FORMAT + 1 }), { code: 'corrupt' });
  assert.throws(decoding({ ...ENTRY, run: 'short' }), { code: 'corrupt', message: /malformed \(run/ });
  assert.throws(decoding(null), { code: 'corrupt', message: /malformed/ });
  assert.throws(() => decodeEntry(Buffer.from('{')), { code: 'corrupt', message: /not JSON/ });
});

test('one malformed signature line spoils a note that is otherwise signed', () => {
  const withLine = (line) => openNote(Buffer.from(`${signNote('Text\n', ORIGIN, ownKey)}${line}\n`), verifier);
  assert.equal(withLine('— witness AAAAAAAA'), 'Text\n');
  assert.equal(withLine(`— ${ORIGIN} AAAAAAAA`), 'Text\n');
  for (const line of ['junk', 'x— witness AAAAAAAA', '— witness AAAAAAAA x', '— witness !', '— witness AAAAAA==']) {
    assert.equal(withLine(line), null, line);
  }
});

test('a key name has no space, plus sign or control character, and at most 200 characters', () => {
  assert.equal(isKeyName('n'.repeat(200)), true);
  assert.deepEqual(['', 'a b', 'a+b', 'a\u202e', 'n'.repeat(201)].filter(isKeyName), []);
});
