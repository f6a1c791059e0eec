import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { copyOf } from '../../../rig/audit/testing/owner.js';
import { sampleBaseline, withSampleHost } from '../../../rig/check/testing/sample-host.js';
import { elementsOf, wordsOf } from '../../testing/markup.js';
import { newStore, publish, serveSite } from '../../testing/site.js';

const KEY = 'form-key-4c1f9e27b6';
const HOSTILE = '<script>alert(1)</script>';
const store = newStore();
let baseline;

before(async () => {
  baseline = await sampleBaseline(store, { items: 0 }, HOSTILE);
});

function submit(site, fields, origin = site.siteUrl) {
  const body = new URLSearchParams({ baseline: baseline.run, ...fields });
  return site.get('/checks', { method: 'POST', body, headers: origin ? { origin } : {}, redirect: 'manual' });
}

async function finishedPage(site, response) {
  assert.equal(response.status, 303);
  for (;;) {
    const page = await site.text(response.headers.get('location'));
    if (!page.includes('http-equiv="refresh"')) return page;
    await sleep(100);
  }
}

test('a model with no competence data is listed, as text, and its switch is greyed out', async (t) => {
  const page = await (await serveSite(t, store)).text('/baselines');
  assert.match(wordsOf(page), /identity only/);
  assert.ok(!page.includes(HOSTILE));
  assert.ok('disabled' in elementsOf(page).find(({ attributes }) => attributes.name === 'competence').attributes);
});

test('the key reaches the endpoint and neither the store nor a page, even when the endpoint echoes it', async (t) => {
  const own = copyOf(store);
  const site = await serveSite(t, own);
  const echo = ({ index, headers }) =>
    index < 5
      ? { answer: headers.authorization }
      : { status: 401, body: JSON.stringify({ error: { message: `Bad key ${KEY}` } }) };
  await withSampleHost({ instead: echo }, async ({ baseUrl }, host) => {
    const page = await finishedPage(site, await submit(site, { url: baseUrl, key: KEY }));
    assert.equal(host.requests[0].headers.authorization, `Bearer ${KEY}`);
    assert.match(wordsOf(page), /identity inconclusive.*Bad key \[REDACTED\]/s);
    assert.ok(!page.includes(KEY));
  });
  for await (const name of own.backend.list('')) assert.ok(!(await own.backend.get(name)).includes(KEY), name);
});

test("a form with no key does not send the server's own", async (t) => {
  process.env.OPENAI_API_KEY = 'server-key-77d0a3c5e1';
  t.after(() => delete process.env.OPENAI_API_KEY);
  const site = await serveSite(t, copyOf(store));
  await withSampleHost({}, async ({ baseUrl }, host) => {
    assert.match(wordsOf(await finishedPage(site, await submit(site, { url: baseUrl }))), /identity confirmed/);
    assert.ok(host.requests.every(({ headers }) => headers.authorization === undefined));
  });
});

test('no other page can submit the form, and a bad form sends nothing', async (t) => {
  const site = await serveSite(t, copyOf(store));
  await withSampleHost({}, async ({ baseUrl: url }, host) => {
    for (const origin of [site.artifactUrl, 'null', ''])
      assert.equal((await submit(site, { url }, origin)).status, 403);
    for (const fields of [
      { url, baseline: 'none' },
      { url: '' },
      { url: 'ftp://127.0.0.1' },
      { url, provider: 'agent' },
    ]) {
      assert.equal((await submit(site, fields)).status, 400, JSON.stringify(fields));
    }
    assert.equal(host.requests.length, 0);
  });
});

test('the public site has no form and calls no endpoint', async (t) => {
  const published = copyOf(store);
  await publish(published, baseline.run);
  const site = await serveSite(t, published, { public: true });
  const page = await site.text('/baselines');
  assert.ok(page.includes(`/baselines/${baseline.run}`) && !page.includes('<form'));
  await withSampleHost({}, async ({ baseUrl }, host) => {
    assert.equal((await submit(site, { url: baseUrl })).status, 405);
    assert.equal(host.requests.length, 0);
  });
});
