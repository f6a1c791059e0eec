import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkEndpoint } from '../check/check.js';
import { sampleBaseline, withSampleHost } from '../check/testing/sample-host.js';
import { ENCODERS } from '../providers/testing/encoders.js';
import { piecesOf } from '../providers/testing/scripts.js';
import { wireServer } from '../providers/testing/wire-server.js';
import { publishRun } from '../publication/publish.js';
import { importFiles } from '../run/answer-files.js';
import { startRun } from '../run/run.js';
import { memoryBackend } from '../store/memory.js';
import { listFindings } from '../store/runs.js';
import { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { tempFolder } from '../testing/folders.js';
import { answerWith } from '../testing/sample-run.js';
import { exported } from './testing/exported.js';
import { signEntries, withDraw } from './testing/forger.js';
import { auditRun, copyOf, firstAudit, problemsOf, signing, slotsOf } from './testing/owner.js';

const base = new Store(memoryBackend());
const suite = await loadSuite('simulations', base, ['groundwater']);

test('an honest run of every protocol passes, with its settings, a retry and a cut-off', async (t) => {
  const models = [];
  for (const [provider, encoder] of Object.entries(ENCODERS)) {
    const { url, seen } = await wireServer(t, (response) => {
      if (seen.length === 1)
        return response.writeHead(429, { 'retry-after': '0' }).end(JSON.stringify(encoder.errorBody(429, 'Slow.')));
      const ending = seen.length === 2 ? 'finished' : 'cut off';
      return response.end(piecesOf(encoder, { reasoning: ['Hm.'], ending }).join(''));
    });
    const settings = {
      maxTokens: 4000,
      temperature: 0.5,
      system: 'Be brief.',
      body: { seed: 7, extra: { b: 1, a: 2 } },
    };
    models.push({ model: `${provider}/sample`, baseUrl: url, settings });
  }
  const store = copyOf(base);
  const { run } = await startRun(store, { suite, models, draws: 2 }, { browser: false, concurrency: 1, env: {} });
  const draws = (await slotsOf(store, run)).map(({ draw }) => `${draw.status} ${draw.attempts.length}`);
  assert.deepEqual([...new Set(draws)], ['valid 2', 'invalid 1']);
  await publishRun(store, run, signing);
  assert.deepEqual(problemsOf(await auditRun(store, run)), []);
});

test('an import passes with its origin called unverifiable, and one relabelled as cut off does not', async () => {
  const store = copyOf(base);
  const answers = {
    'bad.md': answerWith('groundwater', 'bad', 0),
    'cut.md': answerWith('groundwater', 'good', 1).slice(0, 2000),
  };
  const folder = tempFolder(answers);
  const run = await importFiles(
    store,
    suite,
    'sample',
    Object.keys(answers).map((name) => join(folder, name)),
    { browser: false },
  );
  const [bad, cut] = await slotsOf(store, run);
  const forger = copyOf(store);
  await signEntries(forger, run, [
    await withDraw(forger, bad, { status: 'invalid', reason: 'suspected_truncation' }),
    cut.entry,
  ]);
  assert.match(problemsOf(await auditRun(forger, run)).join(), /answers failed .*its answer makes it valid/);

  await publishRun(store, run, signing);
  const audit = await auditRun(store, run);
  assert.deepEqual(problemsOf(audit), []);
  assert.match(audit.checks[3].notes.join(), /origin is unverifiable: 2/);
});

test('a baseline and a check pass, and a verdict that does not follow from its draws does not', async () => {
  const store = copyOf(base);
  const baseline = await sampleBaseline(store, { items: 0, choices: 1 });
  const { check } = await withSampleHost({}, (model) =>
    checkEndpoint(store, { model, baseline, choices: 1 }, { env: {} }),
  );

  const forger = copyOf(store);
  const [{ finding }] = await listFindings(forger, check.run);
  const forged = await forger.putRecord({ ...finding, content: { ...finding.content, changedSettings: ['made up'] } });
  await signEntries(
    forger,
    check.run,
    (await slotsOf(forger, check.run)).map(({ entry }) => entry),
    [forged],
  );
  assert.match(problemsOf(await auditRun(forger, check.run)).join(), new RegExp(`scores failed ${forged}: .*made up`));

  assert.match((await publishRun(store, check.run, signing)).warnings.join(), /Its baseline, .* is not published/);
  await publishRun(store, baseline.run, signing);
  assert.deepEqual(problemsOf(await firstAudit(await exported(store))), []);
  assert.match((await auditRun(store, check.run)).checks[4].notes.join(), /rests on the baseline .* not here/);
});
