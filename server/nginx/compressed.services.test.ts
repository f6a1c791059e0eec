import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { Agent, request } from 'undici';
import { slotsOf } from '../../rig/audit/testing/owner.js';
import { longAnswer } from '../../rig/testing/long-answer.js';
import { sampleRun } from '../../rig/testing/sample-run.js';
import { blobPath } from '../site/paths.js';
import { correct, newStore, publish } from '../testing/site.js';
import { certificates, deploy, NGINX_SETUPS } from './testing/deployment.js';

const store = newStore();
const run = await sampleRun(store, { reply: ({ index }) => longAnswer(index) });
const [kept, withdrawn] = await slotsOf(store, run);
await publish(store, run);
await correct(store, run, { reason: 'Personal data.', withdraw: [withdrawn.entry.draw] });
const exact = await store.getBlob(kept.draw.wire);

for (const setup of NGINX_SETUPS) {
  test(`${setup}: a compressed blob's address gives any client the exact bytes`, async (t) => {
    const { siteUrl, close } = await deploy(setup, store);
    const dispatcher = new Agent({ connect: { ca: certificates.authority } });
    t.after(() => Promise.all([dispatcher.destroy(), close()]));
    const get = async (path, accepted = 'identity') => {
      const { statusCode, headers, body } = await request(siteUrl + path, {
        dispatcher,
        headers: { 'accept-encoding': accepted },
      });
      return { statusCode, headers, bytes: Buffer.from(await body.arrayBuffer()) };
    };
    const path = blobPath(kept.draw.wire);
    const [plain, encoded, file] = [await get(path), await get(path, 'gzip'), await get(`${path}.gz`, 'gzip')];
    assert.ok([plain.bytes, gunzipSync(encoded.bytes), gunzipSync(file.bytes)].every((bytes) => bytes.equals(exact)));
    assert.deepEqual(
      [plain, encoded, file].map(({ headers }) => [headers['content-encoding'], headers['content-disposition']]),
      [undefined, 'gzip', undefined].map((encoding) => [encoding, 'attachment']),
    );
    assert.match(String(encoded.headers.vary), /accept-encoding/i);
    for (const suffix of ['', '.gz']) {
      const gone = await get(blobPath(withdrawn.draw.wire) + suffix);
      assert.deepEqual([gone.statusCode, gone.bytes.includes('Personal data.')], [410, true]);
      assert.equal((await get(blobPath('0'.repeat(64)) + suffix)).statusCode, 404);
    }
  });
}
