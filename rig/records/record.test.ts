import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { packagePath } from '../package-files.js';
import { canonicalJson } from './canonical.js';
import { ERROR_EXITS } from './errors.js';
import { slotAt } from './plan.js';
import { decodeRecord, encodeRecord } from './record.js';

const page = { type: 'page', format: 1, entries: [] };
const bytesOf = (value) => Buffer.from(JSON.stringify(value));

test('canonical JSON sorts keys by code unit, numeric ones too, and drops undefined members', () => {
  const value = { b: [1e21, -0], 10: 'é\n', 9: null, a: undefined, '\u{1f600}': 1, '\ufb33': 2 };
  assert.equal(canonicalJson(value), '{"10":"é\\n","9":null,"b":[1e+21,0],"\u{1f600}":1,"\ufb33":2}');
});

test('a number that JSON would turn into null is refused', () => {
  assert.throws(() => canonicalJson({ mean: Number.NaN }), /cannot hold NaN/);
});

test('canonical JSON reads back as the same value and the same text', () => {
  const holds = (value) => {
    const text = canonicalJson(value);
    assert.deepEqual(JSON.parse(text), JSON.parse(JSON.stringify(value)));
    assert.equal(canonicalJson(JSON.parse(text)), text);
  };
  fc.assert(fc.property(fc.jsonValue(), holds), { seed: 1, numRuns: 300 });
});

test('a reader keeps fields that it does not know', () => {
  const bytes = encodeRecord({ ...page, later: { added: true } });
  assert.deepEqual(encodeRecord(decodeRecord(bytes, 'page')), bytes);
});

test('a newer format is refused by name', () => {
  assert.throws(() => decodeRecord(bytesOf({ format: 2 }), 'page'), { code: 'newer_format', message: /format 2/ });
});

test('a record of another type or shape is corrupt', () => {
  assert.throws(() => decodeRecord(bytesOf(page), 'draw'), { code: 'corrupt' });
  assert.throws(() => decodeRecord(bytesOf({ ...page, entries: [{}] }), 'page'), { message: /entries\.0/ });
  assert.throws(() => decodeRecord(Buffer.from('{'), 'page'), { code: 'corrupt' });
});

test('slots go through every model, then every task, before any repeat', () => {
  const plan = { draws: 2, models: [{ id: 'a' }, { id: 'b' }], tasks: [{ id: 'x' }, { id: 'y' }] };
  const names = [0, 1, 2, 3, 4, 7]
    .map((index) => slotAt(plan, index))
    .map((slot) => slot.model.id + slot.task.id + slot.repeat);
  assert.deepEqual(names, ['ax0', 'bx0', 'ay0', 'by0', 'ax1', 'by1']);
  assert.throws(() => slotAt(plan, 8), RangeError);
});

test("the manual's table of error codes is the code's", () => {
  const manual = readFileSync(packagePath('docs', 'library.md'), 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+)` \| (\d) \|/gm)].map(([, code, exit]) => [code, Number(exit)]);
  assert.deepEqual(Object.fromEntries(rows), ERROR_EXITS);
});
