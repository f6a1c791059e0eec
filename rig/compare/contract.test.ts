import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../testing/folders.js';
import { readContract } from './contract.js';

const termsIn = async (content) =>
  (await readContract(join(tempFolder({ 'c.yaml': content }), 'c.yaml')))(['auth', 'ui']);
const TERMS = { margin: 0.05, floor: 0.6, areas: new Map([['auth', { floor: 0.925 }]]) };
const CLEAN = 'margin: 5\nfloor: 60%\nareas:\n  auth:\n    floor: 92.5%\n';

for (const [name, content] of Object.entries({
  clean: CLEAN,
  'UTF-16 with CRLF': Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'),
  JSON: '{"margin": 5, "floor": 60, "areas": {"auth": {"floor": 92.5}}}',
  'units and a decimal comma': 'margin: 5 points\nfloor: "60 %"\nareas:\n  auth:\n    floor: 92,5%\n',
})) {
  test(`a contract reads the same when it is ${name}`, async () => assert.deepEqual(await termsIn(content), TERMS));
}

for (const [name, content, message, fix] of [
  ['a fraction for a floor', 'areas:\n  auth:\n    floor: 0.9\n', /c\.yaml:3: areas\.auth\.floor is 0\.9/, /Write 90%/],
  ['a floor of 1', 'floor: 1\n', /:1:/, /Write 100%/],
  ['a floor over 100', 'margin: 5\nfloor: 120%\n', /:2:/, /0% to 100%/],
  ['a negative margin', 'margin: -5\n', /:1:/, /from 0/],
  ['a misspelt field', 'areas:\n  auth:\n    flor: 90\n', /:3: "flor"/, /"floor"/],
  ['a misspelt area', 'areas:\n  ui: {floor: 50}\n  auths: {floor: 90}\n', /:3: .*"auths"/, /"auth"/],
  ['an area given twice', 'areas:\n  ui: {floor: 50}\n  ui: {floor: 90}\n', /:3:/, /one of the two/],
]) {
  test(`${name} is refused with its line and a fix`, () =>
    assert.rejects(termsIn(content), { code: 'bad_input', message, fix }));
}
