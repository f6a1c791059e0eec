import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fail, scriptedRun, scriptedSuite } from '../../compare/testing/scripted-runs.js';
import { openStore } from '../../store/open.js';
import { keepbench } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';

const folder = tempFolder();
const store = await openStore(folder);
const suite = await scriptedSuite(store, [{ id: 'login' }]);
const good = await scriptedRun(store, suite);
const bad = await scriptedRun(store, suite, { script: () => fail() });
const compare = (...args) => keepbench(['compare', ...args, '--store', folder]);

test('a named baseline against a worse run exits 1', async () => {
  assert.equal((await compare(good.slice(0, 10), '--name', 'production')).status, 0);
  const { status, stdout } = await compare('production', bad);
  assert.equal(status, 1);
  assert.match(stdout, /^Worse\./);
});

test('too few draws exit 4 with the number needed, and a wider margin exits 0', async () => {
  const { status, stdout } = await compare(good, good, '--json');
  assert.deepEqual([status, JSON.parse(stdout).verdict], [4, 'inconclusive']);
  assert.ok(JSON.parse(stdout).drawsToSettle > 29);
  assert.equal((await compare(good, good, '--margin', '60')).status, 0);
});

test('a missing candidate exits 2', async () => {
  const { status, stderr } = await compare(good);
  assert.equal(status, 2);
  assert.match(stderr, /needs a baseline and a candidate/);
});
