import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { newStore, serveSite } from '../../server/testing/site.js';
import { signEntries } from '../audit/testing/forger.js';
import { auditRun, bundleFile, copyOf, problemsOf, signing, slotsOf } from '../audit/testing/owner.js';
import { publishRun } from '../publication/publish.js';
import { checkEndpoint } from './check.js';
import { fetchBaseline } from './fetch-baseline.js';
import { pickBaseline } from './find-baseline.js';
import { sampleBaseline, withSampleHost } from './testing/sample-host.js';

const store = newStore();
let baseline;

before(async () => {
  baseline = await sampleBaseline(store, { choices: 0 });
});

test('a published baseline is fetched from its site, and a check against it passes an audit on its own', async (t) => {
  const published = copyOf(store);
  const { key } = await publishRun(published, baseline.run, signing);
  const site = await serveSite(t, published, { public: true });

  const fetched = await fetchBaseline(`${site.siteUrl}/baselines/${baseline.run}`, 'openai/any-name', { key });
  assert.equal(fetched.baseline.finding, baseline.finding);
  await assert.rejects(fetchBaseline(`${site.siteUrl}/baselines`, 'openai/unknown'), { code: 'not_found' });
  await assert.rejects(fetchBaseline(site.siteUrl, 'openai/sample', { key: 'another' }), /signed by another key/);

  const own = newStore();
  const request = { baseline: fetched.baseline, items: 18 };
  const { check } = await withSampleHost({}, (model) => checkEndpoint(own, { ...request, model }, { env: {} }));
  await publishRun(own, check.run, signing);
  assert.deepEqual(problemsOf(await auditRun(own, check.run)), []);
});

test('a signed baseline that flatters or weakens its draws is refused', async () => {
  const forged = copyOf(store);
  const record = structuredClone(baseline.record);
  record.content.tallies.find(({ right }) => right > 0).right--;
  const entries = (await slotsOf(forged, baseline.run)).map(({ entry }) => entry);
  await signEntries(forged, baseline.run, entries, [await forged.putRecord(record)]);
  await assert.rejects(fetchBaseline(await bundleFile(forged, baseline.run), 'openai/sample'), /does not follow/);
});

test("a baseline is found under a host's prefix, an official one first, and never one of unknown rules", () => {
  const like = (run, date, model, rest = {}) => ({
    ...baseline,
    run,
    date,
    model: { ...baseline.model, ...model },
    ...rest,
  });
  const baselines = [
    like('aa', '2025-01-01T00:00:00Z', { endpoint: 'official' }),
    like('ab', '2025-02-01T00:00:00Z', { endpoint: 'custom' }),
    like('cc', '2025-03-01T00:00:00Z', { endpoint: 'official' }, { rules: 'check/99' }),
  ];
  assert.equal(pickBaseline(baselines, { model: 'openrouter/vendor/Sample' }, 'here').run, 'aa');
  assert.equal(pickBaseline(baselines, { id: 'AB' }, 'here').run, 'ab');
  assert.throws(() => pickBaseline(baselines, { id: 'a' }, 'here'), { code: 'ambiguous_id' });
  assert.throws(() => pickBaseline(baselines, { model: 'openai/sample-mini' }, 'here'), { code: 'not_found' });
});
