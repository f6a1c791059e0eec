import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, describe, test } from 'node:test';
import { s3Backend } from './s3.js';
import { testBackend } from './testing/backend-suite.js';
import { S3_SERVERS, startS3Server } from './testing/s3-server.js';

for (const name of S3_SERVERS) {
  describe(name, () => {
    let server;
    before(async () => {
      server = await startS3Server(name);
    });
    after(() => server?.close());

    testBackend(() => s3Backend(`${server.store}/${randomUUID()}/deep`, server.env));

    test('two prefixes of one bucket do not see each other', async () => {
      const short = await s3Backend(`${server.store}/team`, server.env);
      const long = await s3Backend(`${server.store}/team-b/`, server.env);
      await long.put('key', Buffer.from('b'));
      assert.equal(await short.get('key'), null);
      for await (const key of short.list('')) assert.fail(key);
      assert.equal((await server.client.statObject('evidence', 'team-b/key')).size, 1);
    });

    test('wrong keys and a missing bucket are failures, never a missing object', async () => {
      const wrong = 'GK0123456789abcdef01234567';
      const cases = [
        [server.store, { ...server.env, AWS_SECRET_ACCESS_KEY: wrong }, /AWS_SECRET_ACCESS_KEY/],
        [server.store, { ...server.env, AWS_ACCESS_KEY_ID: wrong }, /AWS_ACCESS_KEY_ID/],
        ['s3://no-such-bucket', server.env, /--create-bucket/],
      ];
      for (const [store, env, fix] of cases) {
        const backend = await s3Backend(store, env);
        const expected = { code: 'store_failed', fix, message: new RegExp(`^(?!.*${wrong})`) };
        await assert.rejects(backend.has('key'), expected);
        await assert.rejects(backend.get('key'), expected);
        await assert.rejects(backend.list('')[Symbol.asyncIterator]().next(), expected);
      }
    });

    test('an outage is reported, and the same backend works once the server is back', async () => {
      const backend = await s3Backend(server.store, server.env, { silenceMs: 25_000, leastAttempts: 1, retryForMs: 0 });
      await backend.put('before', Buffer.from('kept'));
      await server.stop();
      await assert.rejects(backend.put('during', Buffer.from('lost')), { code: 'store_failed' });
      await assert.rejects(backend.has('before'), { code: 'store_failed' });
      await server.start();
      assert.equal(String(await backend.get('before')), 'kept');
    });
  });
}
