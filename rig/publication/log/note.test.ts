import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { test } from 'node:test';
import fc from 'fast-check';
import { merkleRoot, openCheckpoint, signCheckpoint } from './checkpoint.js';
import { openNote, parseVerifier, signNote, verifierOf } from './note.js';

const { privateKey } = generateKeyPairSync('ed25519');
const stranger = generateKeyPairSync('ed25519').privateKey;
const verifier = verifierOf('example.org/log', privateKey);
const note = signNote('one\n\ntwo\n', 'example.org/log', privateKey);
const signatureLine = (signed) => `${signed.toString().split('\n').at(-2)}\n`;

test('the example of the signed-note specification opens', () => {
  const example = parseVerifier('example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k');
  const signature = 'Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=';
  const signed = Buffer.from(`This is an example message.\n\n— example.com/foo ${signature}\n`);
  assert.equal(openNote(signed, example), 'This is an example message.\n');
});

test('the tree has the roots of the Certificate Transparency test vectors', () => {
  const leaves = ['', '00', '10', '2021', '3031', '40414243', '5051525354555657'].map((hex) => Buffer.from(hex, 'hex'));
  const rootOf = (count) => merkleRoot(leaves.slice(0, count)).toString('hex');
  assert.equal(rootOf(1), '6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d');
  assert.equal(rootOf(3), 'aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77');
  assert.equal(rootOf(7), 'ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c');
});

test('a verifier key survives as text, and one with a wrong id or name is refused', () => {
  assert.equal(openNote(note, parseVerifier(verifier.text)), 'one\n\ntwo\n');
  assert.equal(parseVerifier(verifier.text.replace('example.org', 'example.net')), null);
  assert.equal(parseVerifier(verifier.text.slice(0, -4)), null);
});

test("a witness's signature is ignored, and is not enough alone", () => {
  const witnessed = signNote('one\n\ntwo\n', 'example.org/log', stranger);
  assert.equal(openNote(Buffer.from(note + signatureLine(witnessed)), verifier), 'one\n\ntwo\n');
  assert.equal(openNote(witnessed, verifier), null);
});

test('a note with a control character is refused even when it is signed', () => {
  assert.equal(openNote(signNote('a\u001b[2J\n', 'example.org/log', privateKey), verifier), null);
});

test('no changed byte leaves a note that opens', () => {
  const change = fc.tuple(fc.nat(note.length - 1), fc.integer({ min: 1, max: 255 }));
  const refused = ([at, mask]) => {
    const changed = Buffer.from(note);
    changed[at] ^= mask;
    return openNote(changed, verifier) === null;
  };
  fc.assert(fc.property(change, refused), { seed: 6, numRuns: 1000 });
});

test("a checkpoint signed under the log's key but for another log is refused", () => {
  const own = signCheckpoint(['ab'.repeat(32)], 'example.org/log', privateKey);
  assert.equal(openCheckpoint(own, verifier).size, 1);
  const other = openNote(own, verifier).replace('example.org/log', 'example.org/other');
  assert.equal(openCheckpoint(signNote(other, 'example.org/log', privateKey), verifier), null);
});
