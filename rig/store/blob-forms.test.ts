import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sha256 } from '../records/hash.js';
import { BLOB_PREFIX, blobAt, blobKeys, COMPRESSED_FROM, inflated, MAX_INFLATED_BYTES } from './blob-forms.js';
import { memoryBackend } from './memory.js';
import { Store } from './store.js';

const LONG = Buffer.from('data: {"content":"ρ"}\n\n'.repeat(5000));
const HASH = sha256(LONG);
const [PLAIN, GZIP] = blobKeys(HASH);

async function holding(objects) {
  const backend = memoryBackend();
  for (const [key, bytes] of Object.entries(objects)) await backend.put(key, bytes);
  return new Store(backend);
}

test('a long output is kept as a gzip file, under the hash of its exact bytes', async () => {
  const store = await holding({});
  assert.equal(await store.putOutput(LONG), HASH);
  assert.deepEqual(await store.names(BLOB_PREFIX), [`${HASH}.gz`]);
  assert.deepEqual(gunzipSync(await store.backend.get(GZIP)), LONG);
  assert.deepEqual(await store.getBlob(HASH), LONG);
  assert.equal(await store.hasBlob(HASH), true);
  assert.deepEqual([blobAt(GZIP), blobAt(`${PLAIN}.gone`)], [{ hash: HASH, compressed: true }, null]);
});

test('what is short, incompressible or no output stays plain', async () => {
  const store = await holding({});
  const hashes = [
    await store.putOutput(LONG.subarray(0, COMPRESSED_FROM - 1)),
    await store.putOutput(randomBytes(2 * COMPRESSED_FROM)),
    await store.putBlob(LONG),
  ];
  assert.deepEqual(await store.names(BLOB_PREFIX), hashes.sort());
});

test('a blob that is there plain stays so, and writing it again mends it', async () => {
  const store = await holding({ [PLAIN]: Buffer.from('rot') });
  await store.putOutput(LONG);
  assert.deepEqual(await store.names(BLOB_PREFIX), [HASH]);
  assert.deepEqual(await store.getStored(HASH), { hash: HASH, compressed: false, bytes: LONG });
});

test('both forms are checked, and both are removed', async () => {
  const store = await holding({ [PLAIN]: LONG, [GZIP]: gzipSync(`${LONG}.`) });
  await assert.rejects(store.findStored(HASH), { code: 'corrupt' });
  await store.removeBlob(HASH);
  assert.deepEqual(await store.names(BLOB_PREFIX), []);
});

test('a gzip file that a host has already inflated is read all the same', async () => {
  const { bytes } = await (await holding({ [GZIP]: LONG })).getStored(HASH);
  assert.deepEqual(gunzipSync(bytes), LONG);
});

test('a gzip file that is cut, changed, empty or followed by more is damage', async () => {
  const whole = gzipSync(LONG);
  const changed = Buffer.from(whole).fill(7, 40, 44);
  for (const bytes of [whole.subarray(0, -9), changed, Buffer.alloc(0), Buffer.concat([whole, Buffer.alloc(4)])]) {
    await assert.rejects((await holding({ [GZIP]: bytes })).getBlob(HASH), { code: 'corrupt' });
  }
});

test('a small file that inflates without end is refused, whatever size it states', async () => {
  const member = gzipSync(Buffer.alloc(2 ** 22));
  const bomb = Buffer.concat(Array(1000).fill(member));
  await assert.rejects(inflated(bomb), { code: 'ERR_BUFFER_TOO_LARGE' });
  await assert.rejects((await holding({ [GZIP]: bomb })).getBlob(HASH), { code: 'corrupt' });
  bomb.writeUInt32LE(MAX_INFLATED_BYTES + 1, bomb.length - 4);
  await assert.rejects(inflated(bomb), /no gzip file of a size/);
});

test('of many blobs that are read at once, one at a time is inflated', async () => {
  const store = await holding({ [GZIP]: gzipSync(LONG) });
  let [held, most] = [0, 0];
  const read = async () => {
    await store.getBlob(HASH);
    most = Math.max(most, ++held);
    // As a reader does that uses it and then lets go.
    await new Promise((resolve) => process.nextTick(resolve));
    held--;
  };
  await Promise.all(Array.from({ length: 16 }, read));
  assert.equal(most, 1);
});
