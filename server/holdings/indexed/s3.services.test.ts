import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openStore } from '../../../rig/store/open.js';
import { startCountingProxy } from '../../../rig/store/testing/counting-proxy.js';
import { startS3Server } from '../../../rig/store/testing/s3-server.js';
import { keepbench } from '../../../rig/testing/command.js';
import { madeUpRun } from '../../testing/made-up-run.js';
import { publish, serveSite } from '../../testing/site.js';

test('on S3, indexed commands and private pages take a few requests, however many runs there are', async (t) => {
  const server = await startS3Server('garage');
  const proxy = await startCountingProxy(server.env.AWS_ENDPOINT_URL);
  const env = { ...server.env, AWS_ENDPOINT_URL: proxy.url };
  const store = await openStore(server.store, env);
  t.after(() => Promise.all([store, proxy, server].map((each) => each.close())));
  const runs = await Promise.all(
    Array.from({ length: 20 }, (_, at) => madeUpRun(store, { models: { a: at % 2 ? 'PF-' : 'PF' } })),
  );
  await publish(store, runs[0].run);

  const site = await serveSite(t, store);
  assert.ok((await proxy.during(async () => assert.match(await site.text('/runs'), /1 of 2 passed/))).length <= 5);
  await keepbench(['ls', '--store', server.store], { env });
  for (const args of [['ls'], ['report', runs[0].run, '--json'], ['board']]) {
    const requests = await proxy.during(async () => {
      const { stdout } = await keepbench([...args, '--store', server.store], { env });
      assert.match(stdout, /1 of 2 passed|"passed": 1|20 of 40 passed/);
    });
    assert.ok(requests.length <= 10, requests.join('\n'));
  }
});
