import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serialize } from 'node:v8';
import { packagePath } from '../package-files.js';
import { sha256 } from '../records/hash.js';
import { seededRandom } from '../stats/random.js';
import { tempFolder } from '../testing/folders.js';
import { Database } from './database.js';
import { HashTableWriter, mayHold, rowsIn, sought } from './hash-table.js';
import { onIndexing, Progress } from './progress.js';
import { LostPart, StoreIndex } from './store-index.js';

const indexAt = (path) => new StoreIndex(new Database(path));
const newPath = () => join(tempFolder(), 'index.sqlite');
const entryOf = (name) => ({ stamp: 'stamp', value: new Map([[name, name.repeat(200)]]) });

function filled(path, names) {
  const index = indexAt(path);
  for (const name of names) index.write(name, 'stamp', entryOf(name).value);
  return index;
}

test('whatever is done to the file, an entry is right or absent, and can be kept again', () => {
  const [path, names] = [newPath(), ['a', 'b', 'c', 'd']];
  const part = filled(path, names).putPart('a', 'x'.repeat(3000));
  const whole = readFileSync(path);
  const random = seededRandom('damage');
  const place = () => Math.floor(random.next() * whole.length);
  const flipped = () => {
    const bytes = Buffer.from(whole);
    for (let flips = 0; flips < 12; flips++) bytes[place()] ^= 1 << (place() % 8);
    return bytes;
  };
  const damages = [Buffer.from('not a database'.repeat(99)), Buffer.alloc(whole.length), Buffer.alloc(0)];
  for (let turn = 0; turn < 20; turn++) damages.push(flipped(), whole.subarray(0, place()));
  const seen = new Set();
  for (const [turn, bytes] of damages.entries()) {
    writeFileSync(`${path}${turn}`, bytes);
    const index = indexAt(`${path}${turn}`);
    for (const name of names) {
      const entry = index.read(name);
      if (entry) assert.deepEqual(entry, entryOf(name));
      seen.add(entry !== null);
    }
    try {
      assert.equal(index.part('a', part), 'x'.repeat(3000));
    } catch (error) {
      assert.ok(error instanceof LostPart, error);
    }
    index.write('new', 'stamp', entryOf('new').value);
    assert.deepEqual(index.read('new'), entryOf('new'));
  }
  assert.equal(seen.size, 2);
});

test('an entry of another name, or of another build, is not believed', () => {
  const index = filled(newPath(), ['a']);
  index.database.put('b', '', index.database.get('a', ''));
  const content = serialize(entryOf('c'));
  const checksum = Buffer.from(sha256(Buffer.concat([Buffer.from('another-build c\n'), content])), 'hex');
  index.database.put('c', '', Buffer.concat([checksum, content]));
  assert.deepEqual([index.read('a'), index.read('b'), index.read('c')], [entryOf('a'), null, null]);
});

test('a file that is removed or emptied while it is open is made again', () => {
  for (const harm of [rmSync, truncateSync]) {
    const path = newPath();
    const index = filled(path, ['a']);
    harm(path);
    index.write('b', 'stamp', entryOf('b').value);
    assert.deepEqual(indexAt(path).read('b'), entryOf('b'));
  }
});

test('where no file can be made, parts stay in memory', () => {
  const taken = newPath();
  mkdirSync(taken);
  for (const path of [join(tempFolder({ file: '' }), 'file', 'index.sqlite'), taken]) {
    const index = filled(path, ['a']);
    assert.equal(index.read('a'), null);
    assert.deepEqual(index.part('a', index.putPart('a', [1n])), [1n]);
  }
});

test('a process that is killed in the middle of a write leaves no lock and none of its write', async () => {
  const path = newPath();
  filled(path, ['a']);
  const writer = `const file = new (require('libsql'))(process.argv[1]);
    file.exec("PRAGMA cache_size = 1; BEGIN EXCLUSIVE; UPDATE entries SET bytes = zeroblob(1000000)");
    console.log('writing'); setInterval(() => file, 1000);`;
  const child = spawn(process.execPath, ['-e', writer, path], { cwd: packagePath() });
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await once(child, 'exit');
  const index = filled(path, ['b']);
  assert.deepEqual([index.read('a'), index.read('b')], [entryOf('a'), entryOf('b')]);
});

test('the parts of a replaced entry go, and so does the index of a store that nobody opens', () => {
  const folder = tempFolder({ 'old.sqlite': '', 'recent.sqlite': '', 'notes.txt': '' });
  for (const name of ['old.sqlite', 'notes.txt']) utimesSync(join(folder, name), 0, 0);
  const index = indexAt(join(folder, 'new.sqlite'));
  const parts = [index.putPart('a', 1), index.putPart('b', 2)];
  index.write('a', 'stamp', null, Date.now() + 3600_000);
  assert.throws(() => index.part('a', parts[0]), LostPart);
  assert.equal(index.part('b', parts[1]), 2);
  const left = ['old.sqlite', 'recent.sqlite', 'notes.txt'].filter((name) => existsSync(join(folder, name)));
  assert.deepEqual(left, ['recent.sqlite', 'notes.txt']);
});

test('a table finds hashes by any start, tells those apart that start alike, and keeps the order of one’s rows', () => {
  const index = new StoreIndex();
  const writer = new HashTableWriter((value) => index.putPart('', value));
  const hashes = Array.from({ length: 600 }, (_, number) => sha256(String(number)));
  hashes.push('f'.repeat(64), '0'.repeat(64), hashes[0].slice(0, 8).padEnd(64, '0'), hashes[0]);
  for (const [number, hash] of hashes.entries()) writer.add(hash, number);
  const table = writer.finish();
  const found = (text) => [...rowsIn(table, sought(text), (part) => index.part('', part))].map(([, number]) => number);
  for (const text of [...hashes, ...hashes.map((hash) => hash.slice(0, 6))]) {
    const due = hashes.flatMap((hash, number) => (hash.startsWith(text) ? number : []));
    assert.deepEqual([found(text), mayHold(table, sought(text))], [due, true]);
  }
  assert.deepEqual([found(sha256('no')), mayHold(table, sought(sha256('no')))], [[], false]);
});

test('indexing says what it is doing, once it has taken a while', (t) => {
  const said = [];
  onIndexing((message) => said.push(message));
  t.after(() => onIndexing(() => {}));
  const progress = new Progress('s3://bench', 7);
  progress.nextRun();
  for (const now of [0, 100, 2000, 2100]) progress.readDraw(now);
  assert.equal(said.length, 1);
  assert.match(said[0], /^Indexing s3:\/\/bench: run 1 of 7, 3 draws read/);
});
