import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withScore } from '../audit/testing/forger.js';
import { auditRun, copyOf, problemsOf, sampleOfEach, signing } from '../audit/testing/owner.js';
import { rescoreRun } from '../run/rescore.js';
import { planRun, resumeRun } from '../run/run.js';
import { startChatServer } from '../samples/chat-server.js';
import { memoryBackend } from '../store/memory.js';
import { openStore } from '../store/open.js';
import { recount } from '../store/recovery/counts.js';
import { runKeys } from '../store/runs.js';
import { BLOB_PREFIX, Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { keepbenchHere } from '../testing/command-here.js';
import { filesUnder, tempFolder } from '../testing/folders.js';
import { answerWith, sampleRun } from '../testing/sample-run.js';
import { leaksIn } from './leaks.js';
import { publishRescore, publishRun } from './publish.js';
import { readPublication } from './read-publication.js';

const { store: base, run, good, bad } = await sampleOfEach();

function without(key) {
  const { backend } = copyOf(base);
  async function* list(prefix) {
    for await (const found of backend.list(prefix)) if (found !== key) yield found;
  }
  return new Store({ ...backend, list });
}

test('the first publish makes a key outside the store, and says where it is', async () => {
  const [folder, config] = [tempFolder(), tempFolder()];
  const { run } = await sampleOfEach(await openStore(folder));
  const { status, stdout, stderr } = await keepbenchHere(['publish', run.slice(0, 8), '--store', folder], {
    env: { XDG_CONFIG_HOME: config },
  });
  const file = join(config, 'keepbench', 'signing-key.pem');
  assert.equal(status, 0);
  assert.ok(stderr.includes(file));
  assert.ok(stdout.includes((await readPublication(await openStore(folder))).key));
  assert.equal(statSync(file).mode & 0o077, 0);
  const secret = readFileSync(file, 'utf8').split('\n')[1];
  assert.deepEqual(
    filesUnder(folder).filter(({ bytes }) => bytes.includes(secret)),
    [],
  );
});

test('a key inside the store, a lost key and another key are refused, and no new key is made', async () => {
  const folder = tempFolder();
  const { store, run } = await sampleOfEach(await openStore(folder));
  await assert.rejects(publishRun(store, run, { signingKey: join(folder, 'key.pem') }), /inside the store/);
  await publishRun(store, run, signing);
  const next = await sampleRun(store, { draws: 1 });
  const elsewhere = join(tempFolder(), 'key.pem');
  await assert.rejects(publishRun(store, next, { signingKey: elsewhere }), /there is no signing key/);
  assert.equal(existsSync(elsewhere), false);
  await publishRun(copyOf(base), good.draw.plan, { signingKey: elsewhere });
  await assert.rejects(publishRun(store, next, { signingKey: elsewhere }), /holds another key/);
});

test('publishing twice, one after the other or at once, adds one entry', async () => {
  const store = copyOf(base);
  const results = await Promise.all([publishRun(store, run, signing), publishRun(store, run, signing)]);
  results.push(await publishRun(store, run, signing));
  assert.deepEqual(results.map(({ published }) => published).sort(), ['nothing', 'nothing', 'run']);
  assert.equal((await readPublication(store)).size, 1);
});

test('a run that fails verify is not published', async () => {
  const store = copyOf(base);
  await store.backend.put(BLOB_PREFIX + bad.draw.wire, Buffer.from('rot'));
  await assert.rejects(publishRun(store, run, signing), new RegExp(`\`verify\` fails on ${bad.draw.wire}`));
  assert.equal((await readPublication(store)).size, 0);
});

test('a run with an unscored draw, or with two rubrics for one task, is not published', async () => {
  const unscored = without(runKeys.score(run, bad.entry.slot, bad.entry.draw, bad.entry.score));
  await assert.rejects(publishRun(unscored, run, signing), { fix: /keepbench repair/ });
  await recount(unscored, run);
  await assert.rejects(publishRun(unscored, run, signing), /1 valid draw with no score/);

  const mixed = copyOf(base);
  const rubric = await mixed.putRecord({ ...(await mixed.getRecord(bad.score.rubric, 'task')), title: 'Other' });
  const { score } = await withScore(mixed, bad, { rubric, scoredAt: '2999-01-01T00:00:00.000Z' });
  await mixed.point(runKeys.score(run, bad.entry.slot, bad.entry.draw, score));
  await assert.rejects(publishRun(mixed, run, signing), /different rubrics/);
});

test('a plan, then half of its run, then all of it: the audit passes only at the end', async (t) => {
  const server = await startChatServer(({ index }) => ({ answer: answerWith('groundwater', 'good', index) }));
  t.after(() => server.close());
  const store = new Store(memoryBackend());
  const suite = await loadSuite('simulations', store, ['groundwater']);
  const options = { browser: false, env: {} };
  const run = await planRun(
    store,
    { suite, models: [{ model: 'openai/sample', baseUrl: server.baseUrl }], draws: 2 },
    options,
  );
  const problems = async () => problemsOf(await auditRun(store, run)).join('\n');

  assert.equal((await publishRun(store, run, signing)).published, 'plan');
  assert.match(await problems(), /^draws inconclusive .*plan of 2 draws .*no result since/);

  await resumeRun(store, run, { ...options, shard: { index: 1, count: 2 } });
  await assert.rejects(publishRun(store, run, signing), /unfinished: 1 of its 2 slots/);
  await publishRun(store, run, { ...signing, unfinished: true });
  assert.match(await problems(), /^draws inconclusive .*unfinished, and lacks 1 of its 2/);

  await resumeRun(store, run, options);
  assert.equal((await publishRun(store, run, signing)).published, 'correction');
  assert.equal(await problems(), '');
});

test('a rescore of a published run is a correction that keeps the old figures, and the audit names the new rubric', async () => {
  const store = copyOf(base);
  assert.equal(await publishRescore(store, run, signing), null);
  const before = await publishRun(store, run, signing);
  assert.equal(await publishRescore(store, run, signing), null);

  const task = await store.getRecord(good.score.rubric, 'task');
  const terms = task.rubric.terms.map((term) => ({ ...term, aliases: [...term.aliases, 'zzz'] }));
  await rescoreRun(store, run, { browser: false, tasks: [{ ...task, rubric: { ...task.rubric, terms } }] });
  const after = await publishRescore(store, run, { ...signing, reason: 'An alias was missing.' });

  const audit = await auditRun(store, run);
  const [{ record }] = audit.corrections;
  assert.deepEqual([audit.verdict, record.reason], ['passed', 'An alias was missing.']);
  assert.deepEqual(record.replaces, { before: before.snapshot, after: after.snapshot });
  assert.match(audit.checks[4].notes.join('\n'), /scored against rubric .*, not the plan's/);
});

test('a dry run warns of a secret and a private URL without repeating them, and writes nothing', async () => {
  const secret = `sk-${'a1B2'.repeat(8)}`;
  const store = new Store(memoryBackend());
  const answer = `${answerWith('groundwater', 'good', 0)} Use ${secret} at http://10.1.2.3/v1.`;
  const run = await sampleRun(store, { draws: 1, reply: () => ({ answer, pieceSize: 7 }) });
  const keys = await store.names('');
  const warnings = (await publishRun(store, run, { ...signing, dryRun: true })).warnings.join('\n');
  assert.match(warnings, /a private URL/);
  assert.match(warnings, /looks like a secret key/);
  assert.ok(!warnings.includes(secret) && !warnings.includes('10.1.2.3'));
  assert.deepEqual(await store.names(''), keys);
});

test('an ordinary run gives no warning, although its endpoint was private', async () => {
  const store = new Store(memoryBackend());
  assert.deepEqual((await publishRun(store, await sampleRun(store), signing)).warnings, []);
});

test('private things are told from ordinary page text', () => {
  const leaks = [
    'http://localhost:8000',
    'https:\\/\\/gpu.corp\\/v1',
    'http://172.20.0.1',
    'https://me:pw@example.org',
  ];
  const harmless = ['https://localhost.example.org', 'http://172.32.0.1', 'class="task-list-item-checkbox-wrapper"'];
  assert.deepEqual(
    leaks.filter((text) => leaksIn(text).length === 0),
    [],
  );
  assert.deepEqual(
    harmless.flatMap((text) => leaksIn(text)),
    [],
  );
});
