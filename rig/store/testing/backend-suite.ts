import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { type TestContext, test } from 'node:test';
import pMap from 'p-map';
import type { Backend } from '../backend.js';
import { BLOB_PREFIX, Store } from '../store.js';

/** One more than S3 lists in a page. */
const MANY_KEYS = 1001;

async function keysOf(backend: Backend, prefix: string): Promise<string[]> {
  const keys: string[] = [];
  for await (const key of backend.list(prefix)) keys.push(key);
  return keys.sort();
}

/** What every backend must do. `open` gives an empty one. */
export function testBackend(open: (t: TestContext) => Backend | Promise<Backend>): void {
  function behaviour(name: string, body: (backend: Backend) => Promise<void>): void {
    test(name, async (t) => {
      const backend = await open(t);
      t.after(() => backend.close());
      await body(backend);
    });
  }

  behaviour('bytes come back exactly, whether none, few or many', async (backend) => {
    const contents = [Buffer.alloc(0), Buffer.from([0, 255, 13, 10, 0xef, 0xbb, 0xbf]), randomBytes(6_000_000)];
    for (const [index, bytes] of contents.entries()) {
      await backend.put(`things/${index}`, bytes);
      assert.ok((await backend.get(`things/${index}`))?.equals(bytes));
      assert.equal(await backend.has(`things/${index}`), true);
    }
  });

  behaviour('a missing key is absent, not an error', async (backend) => {
    assert.equal(await backend.has('no/such/key'), false);
    assert.equal(await backend.get('no/such/key'), null);
    assert.equal(await backend.has('no/such/key'), false);
    assert.deepEqual(await keysOf(backend, 'no/'), []);
    assert.deepEqual(await keysOf(backend, ''), []);
    await backend.remove('no/such/key');
  });

  behaviour('a key is replaced by a later write, and gone once removed', async (backend) => {
    await backend.put('a/key', Buffer.from('the first and longer content'));
    await backend.put('a/key', Buffer.from('second'));
    assert.equal(String(await backend.get('a/key')), 'second');
    await backend.remove('a/key');
    assert.equal(await backend.get('a/key'), null);
    assert.deepEqual(await keysOf(backend, ''), []);
  });

  behaviour('a listing holds the keys with the prefix, at any depth, and no others', async (backend) => {
    const keys = ['other/1', 'runs/1/slots/1/a', 'runs/1/slots/10/b', 'runs/1/slots/2/c', 'runs/10/plan'];
    for (const key of keys) await backend.put(key, Buffer.alloc(0));
    assert.deepEqual(await keysOf(backend, ''), keys);
    assert.deepEqual(await keysOf(backend, 'runs/1/'), keys.slice(1, 4));
    assert.deepEqual(await keysOf(backend, 'runs/1'), keys.slice(1));
    assert.deepEqual(await keysOf(backend, 'runs/1/slots/1/'), ['runs/1/slots/1/a']);
    assert.deepEqual(await keysOf(backend, 'runs/10/pl'), ['runs/10/plan']);
  });

  behaviour('a listing longer than a page holds every key once', async (backend) => {
    const keys = Array.from({ length: MANY_KEYS }, (_, index) => `slots/${index % 40}/${index}`);
    await pMap(keys, (key) => backend.put(key, Buffer.alloc(0)), { concurrency: 16 });
    assert.deepEqual(await keysOf(backend, 'slots/'), keys.sort());
  });

  behaviour('keys keep their punctuation and their accents', async (backend) => {
    const keys = ['k/2026-01-02T03.04.05Z_1', 'k/a b+c', 'k/a%2Fb', 'k/x=1&y', 'k/é'];
    for (const key of keys) await backend.put(key, Buffer.from(key));
    assert.deepEqual(await keysOf(backend, 'k/'), keys);
    for (const key of keys) assert.equal(String(await backend.get(key)), key);
  });

  behaviour('a reader never sees part of a write, even as writers race', async (backend) => {
    const bytes = randomBytes(300_000);
    const writes = Array.from({ length: 6 }, () => backend.put('raced', bytes));
    const reads = writes.map((write) => write.then(() => backend.get('raced')));
    const early = await backend.get('raced');
    assert.ok(early === null || early.equals(bytes));
    for (const seen of await Promise.all(reads)) assert.ok(seen?.equals(bytes));
  });

  behaviour('a long output is kept compressed, and read back exactly', async (backend) => {
    const output = 'data: {}\n\n'.repeat(10_000);
    const hash = await new Store(backend).putOutput(output);
    assert.deepEqual(await new Store(backend).names(BLOB_PREFIX), [`${hash}.gz`]);
    assert.equal(String(await new Store(backend).getBlob(hash)), output);
  });

  behaviour('a blob whose bytes were changed is refused when read', async (backend) => {
    const store = new Store(backend);
    const hash = await store.putBlob('the evidence');
    assert.equal(String(await store.getBlob(hash)), 'the evidence');
    await backend.put(BLOB_PREFIX + hash, Buffer.from('the evidencE'));
    await assert.rejects(store.getBlob(hash), { code: 'corrupt' });
  });
}
