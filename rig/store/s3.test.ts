import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { drip, wireServer } from '../providers/testing/wire-server.js';
import { keepbench } from '../testing/command.js';
import { s3Backend } from './s3.js';
import { s3Location } from './s3-location.js';

const KEYS = { AWS_ACCESS_KEY_ID: 'the-id', AWS_SECRET_ACCESS_KEY: 'the-secret\n' };

async function backendOn(t, respond, silenceMs = 20_000) {
  const { url, seen } = await wireServer(t, respond);
  const patience = { silenceMs, leastAttempts: 2, retryForMs: 0 };
  const backend = await s3Backend('s3://bucket/pre/fix/', { ...KEYS, AWS_ENDPOINT_URL: url }, patience);
  t.after(() => backend.close());
  return { backend, seen };
}

test('a write carries its MD5 and no newer checksum, at a path-style URL', async (t) => {
  const { backend, seen } = await backendOn(t, (response) => response.writeHead(200, { etag: '"1"' }).end());
  await backend.put('key', Buffer.from('bytes'));
  assert.match(seen[0].url, /^\/bucket\/pre\/fix\/key/);
  assert.equal(seen[0].headers['content-md5'], createHash('md5').update('bytes').digest('base64'));
  assert.doesNotMatch(Object.keys(seen[0].headers).join(), /checksum|trailer/);
});

test('a read that breaks off is tried again, never returned in part', async (t) => {
  const { backend, seen } = await backendOn(t, async (response) => {
    await drip(response.writeHead(200, { 'content-length': 10 }), ['whole']);
    if (seen.length === 1) response.destroy();
    else response.end(' text');
  });
  assert.equal(String(await backend.get('key')), 'whole text');
});

test('a server that hangs, before its answer or within it, gives store_failed', async (t) => {
  for (const hang of [() => {}, (response) => response.write('part')]) {
    const { backend } = await backendOn(t, hang, 200);
    await assert.rejects(backend.get('key'), { code: 'store_failed', message: /Timeout/ });
  }
});

test('a web server at the wrong port is not taken for an empty store that accepts writes', async (t) => {
  for (const status of [200, 404]) {
    const { backend } = await backendOn(t, (response) => response.writeHead(status).end('<html>Console</html>'));
    await assert.rejects(backend.put('key', Buffer.from('x')), { code: 'store_failed', fix: /AWS_ENDPOINT_URL/ });
    await assert.rejects(backend.list('')[Symbol.asyncIterator]().next(), { code: 'store_failed' });
    if (status === 404) await assert.rejects(backend.has('key'), { code: 'store_failed' });
  }
});

test('a bad address or half a pair of keys is refused without repeating a secret', () => {
  for (const [url, env] of [
    ['s3://', KEYS],
    ['s3://id:hush@host/bucket', KEYS],
    ['s3://bucket/../other', KEYS],
    ['s3://bucket', { ...KEYS, AWS_ENDPOINT_URL: 'localhost:9000' }],
    ['s3://bucket', { ...KEYS, AWS_ENDPOINT_URL: 'http://id:hush@host' }],
    ['s3://bucket', { AWS_SECRET_ACCESS_KEY: 'hush' }],
  ]) {
    assert.throws(
      () => s3Location(url, env),
      (error) => error.code === 'usage' && !/hush/.test(error.message),
    );
  }
  assert.equal(s3Location('s3://bucket', KEYS).keys.secretAccessKey, 'the-secret');
});

test("the command shows none of the SDK's warnings", async (t) => {
  const listing = '<ListBucketResult><Name>bucket</Name></ListBucketResult>';
  const { url } = await wireServer(t, (response) => response.end(listing));
  const env = { ...KEYS, AWS_ENDPOINT_URL: url };
  const { stdout, stderr } = await keepbench(['ls', '--store', 's3://bucket', '--json'], { env });
  assert.deepEqual([JSON.parse(stdout), stderr], [{ runs: [] }, '']);
});
