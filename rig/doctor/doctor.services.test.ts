import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { S3_SERVERS, startS3Server } from '../store/testing/s3-server.js';
import { keepbench } from '../testing/command.js';
import { examineBucket } from './bucket.js';

const failures = (checks) => checks.filter(({ state }) => state !== 'ok');
const namesOf = (checks) => checks.map(({ check }) => check);
const STRANGERS = ['anonymous read', 'anonymous listing', 'anonymous write', 'anonymous delete'];

async function started(t, name, faults) {
  const server = await startS3Server(name, faults);
  t.after(() => server.close());
  return server;
}

function allowAnyone(server, action, path) {
  const statement = { Effect: 'Allow', Principal: '*', Action: [action], Resource: [`arn:aws:s3:::evidence${path}`] };
  return server.client.setBucketPolicy('evidence', JSON.stringify({ Version: '2012-10-17', Statement: [statement] }));
}

// SeaweedFS spends most of its time waiting, so the servers run side by side.
describe('doctor', { concurrency: true }, () => {
  for (const name of S3_SERVERS) {
    test(`${name}: a missing bucket and wrong keys fail, and a new bucket passes and is left empty`, async (t) => {
      const { env, client } = await started(t, name);
      assert.match((await examineBucket('s3://fresh/a b', env, false))[0].fix, /--create-bucket/);

      const checks = await examineBucket('s3://fresh/a b', env, true);
      assert.deepEqual(failures(checks), []);
      assert.deepEqual(namesOf(checks), ['create', 'access', 'write', 'second client', ...STRANGERS]);
      const left = await client.listObjectsV2('fresh', '', true).toArray();
      assert.deepEqual(
        left.filter((object) => !object.name.endsWith('/')),
        [],
      );

      for (const variable of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY']) {
        const wrong = await examineBucket('s3://fresh', { ...env, [variable]: 'GK0123456789abcdef01234567' }, true);
        assert.deepEqual(namesOf(failures(wrong)), ['create', 'access']);
        for (const { fix } of wrong) assert.match(fix, new RegExp(variable));
      }
    });
  }

  test('each right that a MinIO policy gives to anyone is caught, even on one prefix', async (t) => {
    const server = await started(t, 'minio');
    for (const [action, path, check] of [
      ['s3:GetObject', '/private/*', 'anonymous read'],
      ['s3:ListBucket', '', 'anonymous listing'],
      ['s3:DeleteObject', '/*', 'anonymous delete'],
      ['s3:PutObject', '/blobs/*', 'anonymous write'],
    ]) {
      await allowAnyone(server, action, path);
      assert.deepEqual(namesOf(failures(await examineBucket(server.store, server.env, false))), [check]);
    }
    const { status, stdout, stderr } = await keepbench(['doctor', '--no-browser', '--store', server.store], server);
    assert.deepEqual([status, stderr], [1, '']);
    assert.match(stdout, /failed +anonymous write: .*\n +Next: .*mc anonymous set none/);
  });

  test('SeaweedFS with an anonymous identity that may write is caught', async (t) => {
    const { store, env } = await started(t, 'seaweedfs', { anonymous: ['Write'] });
    assert.ok(namesOf(failures(await examineBucket(store, env, false))).includes('anonymous write'));
  });

  test('SeaweedFS at its volume ceiling is caught, though it says that it is healthy', async (t) => {
    const { env } = await started(t, 'seaweedfs', { volumes: 1 });
    const [failure] = failures(await examineBucket('s3://one-too-many', env, true));
    assert.equal((await fetch(`${env.AWS_ENDPOINT_URL}/healthz`)).status, 200);
    assert.equal(failure.check, 'write');
    assert.match(failure.fix, /-volume\.max=0/);
  });

  test('a real Chromium passes, and a program that is not one fails', async () => {
    const browserCheck = async (env) =>
      JSON.parse((await keepbench(['doctor', '--json'], { env })).stdout).checks.find(({ part }) => part === 'browser');
    assert.equal((await browserCheck({})).state, 'ok');
    assert.equal((await browserCheck({ KEEPBENCH_CHROMIUM: 'false' })).state, 'failed');
  });
});
