import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fail, scriptedRun, scriptedSuite } from '../../compare/testing/scripted-runs.js';
import { openStore } from '../../store/open.js';
import { keepbenchHere } from '../../testing/command-here.js';
import { tempFolder } from '../../testing/folders.js';

const folder = tempFolder();
const store = await openStore(folder);
const suite = await scriptedSuite(store, [{ id: 'login' }]);
const good = await scriptedRun(store, suite);
const bad = await scriptedRun(store, suite, { script: () => fail() });
const compare = (...args) => keepbenchHere(['compare', ...args, '--store', folder]);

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

test('a dry run gives the smallest drop that the smaller side can show, and no verdict', async () => {
  const small = await scriptedRun(store, suite, { draws: 2 });
  const alone = await compare(good, '--dry-run');
  assert.match(alone.stdout, /1 task × 5 draws.*about 92 points\.\n$/);
  const { status, stdout } = await compare(good, small, '--dry-run');
  assert.equal(status, 0);
  assert.match(stdout, /1 task × 2 draws.*no drop.*\nWarning: fewer than five/);
});
