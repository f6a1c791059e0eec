// Through the built package, as a user's program meets it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { packagePath } from './package-files.js';
import { testEndpoint } from './testing/endpoint.js';
import { tempFolder } from './testing/folders.js';
import { answerWith } from './testing/sample-run.js';

process.env.KEEPBENCH_SPOOL = tempFolder();

test('every export of the package does its job', async (t) => {
  const exported = await import(pathToFileURL(packagePath('dist', 'index.js')).href);
  const unused = new Set(Object.keys(exported));
  const keepbench = new Proxy(
    { ...exported },
    {
      get(all, name) {
        unused.delete(name);
        return all[name];
      },
    },
  );
  const options = { browser: false, env: {} };
  const answer = answerWith('groundwater', 'good', 0);
  const { baseUrl } = await testEndpoint(t, () => ({ answer }));

  const store = await keepbench.openStore(tempFolder());
  t.after(() => store.close());
  const suite = await keepbench.loadSuite('simulations', store, ['groundwater']);
  const asking = (model) => ({ suite, draws: 2, models: [{ model, baseUrl }] });
  const { run } = await keepbench.startRun(store, asking('openai/sample'), options);
  assert.equal((await keepbench.summariseRun(store, run)).results[0].passed, 2);
  assert.equal(await keepbench.resolveRun(store, run.slice(0, 8)), run);
  await assert.rejects(keepbench.resolveRun(store, 'f'.repeat(64)), keepbench.KeepbenchError);
  assert.deepEqual(await keepbench.rescoreRun(store, run, options), { scored: 2, changed: 0 });

  const { value: slot } = await keepbench.readSlots(store, run).next();
  const found = await keepbench.resolveDraw(store, slot.entry.draw.slice(0, 12));
  assert.equal(found, slot.entry.draw);
  assert.equal(String(await keepbench.readDrawPart(store, found, 'answer')), answer);

  keepbench.registerProtocol({
    name: 'sample-protocol',
    defaultBaseUrl: baseUrl,
    defaultKeyEnv: null,
    request: (_, content) => ({
      url: `${baseUrl}/chat/completions`,
      headers: {},
      body: JSON.stringify({ messages: [{ content }] }),
    }),
    read: () => ({ ...slot.draw, outcome: { status: 'valid', reason: null }, answer: 'No file.', reasoning: null }),
  });
  const other = await keepbench.planRun(store, asking('sample-protocol/sample'), options);
  assert.equal((await keepbench.resumeRun(store, other, options)).finished, true);
  assert.equal((await keepbench.summariseRun(store, other)).results[0].passed, 0);
  assert.equal((await keepbench.compareRuns(store, run, other)).verdict, 'inconclusive');

  const file = join(tempFolder({ 'answer.md': answer }), 'answer.md');
  const [scored] = await keepbench.scoreFiles(store, suite, [file], options);
  assert.equal(scored.judgement.measures.code.passed, true);
  const imported = await keepbench.importFiles(store, suite, 'sample', [file], options);
  assert.deepEqual((await keepbench.listRuns(store)).map((each) => each.run).sort(), [run, other, imported].sort());

  assert.equal(await keepbench.lackingDraws(store, asking('openai/sample'), options), null);
  await keepbench.retireRun(store, other, { reason: 'A sample of junk.' });
  const manifest = join(tempFolder({ 'list.csv': `file,model\n${file},sample` }), 'list.csv');
  assert.equal((await keepbench.importManifest(store, suite, manifest, options)).alreadyThere, 1);
  await keepbench.importAnswers(store, suite, [{ model: 'other', task: 'groundwater', answer }], options);
  const boards = await keepbench.readBoards(store);
  assert.deepEqual(
    boards.map(({ standings }) => standings.map(({ model }) => model).sort()),
    [['openai/sample'], ['other', 'sample']],
  );

  await store.backend.remove(`plans/${other}`);
  await keepbench.repairStore(store);
  assert.equal(await keepbench.resolveRun(store, other.slice(0, 8)), other);

  await keepbench.rateDraw(store, found, { score: 7, note: 'Calm.' });
  const [rating] = await keepbench.listRatings(store, run);
  assert.equal(await keepbench.readNote(store, rating), 'Calm.');
  const rows = [];
  for await (const row of (await keepbench.readDrawTable(store)).rows) rows.push(row);
  assert.equal(rows.length, 6);

  await keepbench.publishRun(store, run, { signingKey: join(tempFolder(), 'key.pem') });
  const { site } = await keepbench.exportArchive(store, tempFolder());
  assert.equal((await keepbench.auditArchive(site, { memory: tempFolder() })).verdict, 'passed');
  assert.deepEqual([...unused], []);
});
