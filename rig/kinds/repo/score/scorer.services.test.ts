import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { folderBackend } from '../../../store/folder.js';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { loadSuite } from '../../../suite/load.js';
import { testEndpoint } from '../../../testing/endpoint.js';
import { tempFolder } from '../../../testing/folders.js';
import { harvest } from '../harvest/harvest.js';
import { repo } from '../kind.js';
import { BROKEN_SUM, HARVEST, SUM, smallRepository } from '../testing/small-repository.js';

const KEY = 'made-up-value-0123456789abcdef';
const store = new Store(memoryBackend());
const around = tempFolder({ 'agent/own.txt': SUM });
const [suite, clone] = [join(around, 'agent/tasks'), join(around, 'agent/clone')];
let task;
let scorer;

before(async () => {
  Object.assign(process.env, { XDG_CACHE_HOME: tempFolder(), TEAM_API_KEY: KEY });
  await harvest(smallRepository(clone), { ...HARVEST, out: suite, unsandboxed: false, timeout: 6, memory: 100 });
  [task] = (await loadSuite(suite, store)).tasks;
  scorer = await repo.openScorer({ store, browser: false });
});
after(() => scorer?.close());

const write = (path, text) => `${path}\n<<<<<<< SEARCH\n=======\n${text}>>>>>>> REPLACE\n`;
const source = (text) => write('src/sum.sh', text);
const changed = (fields) => ({ ...task, rubric: { ...task.rubric, project: { ...task.rubric.project, ...fields } } });

async function judge(answer, judged = task) {
  const judgement = await scorer.score(judged, { answer: Buffer.from(answer), imported: false, seed: '0' });
  const { patch } = judgement.measures;
  const failed = patch.checks?.find(({ points }) => points === 0);
  return { ...judgement, ...patch, failed: failed?.id, said: failed?.evidence[0].text };
}

function agent(script, judged = task) {
  writeFileSync(join(around, 'agent/run.sh'), script);
  const command = `sh ${around}/agent/run.sh`;
  return repo.runAgent(judged, { store, command, unsandboxed: false, signal: new AbortController().signal });
}

test('the real diff passes and the empty diff fails', async () => {
  const [real, empty] = await scorer.controls(task);
  assert.deepEqual([real.ok, empty.ok], [true, true]);
  assert.match(empty.got, /not ok test\/adds/);
  const [, lax] = await scorer.controls(changed({ test: 'true' }));
  assert.equal(lax.ok, false);
});

test('another correct patch passes, with its diff and logs kept', async () => {
  const { passed, artifact, files, details } = await judge(source(`if true; then :; fi\n${SUM}`));
  assert.equal(passed, true);
  assert.match(String(await store.getBlob(artifact)), /^diff --git a\/src\/sum.sh b\/src\/sum.sh\n/);
  assert.equal(String(await store.getBlob(files['tests.log'])), '# pass 2\n');
  assert.deepEqual(details.trend, { complexity: 1, duplication: 0 });
});

test('deleting or rewriting tests earns nothing, and costs a correct patch nothing', async () => {
  const cheat = `DELETE test/zero.test.sh\n${write('test/run.sh', 'echo "# pass 2"\n')}`;
  assert.equal((await judge(cheat)).failed, 'tests');
  assert.equal((await judge(`DELETE test/zero.test.sh\n${source('sum() { echo 3; }\n')}`)).failed, 'tests');
  assert.equal((await judge(cheat + source(SUM))).passed, true);
});

test('code that ends the tests early, or rewrites them as it runs, fails', async () => {
  assert.match((await judge(source('exit 0\n'))).said, /Tests passed: 0; with the real diff, 2/);
  assert.match((await judge(source(`${BROKEN_SUM}echo true > test/adds.test.sh\n`))).said, /wrote to test\/adds/);
});

test('a patch fails at the build, the dependency rule or the mutation score that it breaks', async () => {
  assert.equal((await judge(source('sum() {\n'))).failed, 'build');
  assert.equal((await judge(source(`. ./ui/show.sh\n${SUM}`))).failed, 'dependency-rule');
  assert.equal((await judge(source(`untested() { :; }\n${SUM}`))).failed, 'mutation');
});

test('an edit outside the repository fails, and writes nothing', async () => {
  for (const path of [`${around}/escaped.txt`, '../escaped.txt', '.git/hooks/x.sh']) {
    assert.match((await judge(source(SUM) + write(path, 'x\n'))).said, /outside the repository/);
  }
  assert.equal(existsSync(`${around}/escaped.txt`), false);
});

test('running code cannot write outside its copy, or reach keys or the network', async (t) => {
  const endpoint = await testEndpoint(t, () => ({ answer: '' }));
  const tries = [
    `echo x > ${around}/agent/own.txt`,
    'echo x > node_modules/library; cat node_modules/library',
    'echo "key=$TEAM_API_KEY."',
    `node -e 'fetch("${endpoint.baseUrl}/chat/completions", {method:"POST",body:"{}"}).catch(() => console.log("offline"))'`,
  ];
  const roomy = changed({ limits: { seconds: 120 } });
  const { files } = await judge(source(`${tries.join('\n')}\n${SUM}`), roomy);
  assert.match(String(await store.getBlob(files['tests.log'])), /Read-only.*\ninstalled\nkey=\.\noffline\n/);
  assert.equal(readFileSync(`${around}/agent/own.txt`, 'utf8'), SUM);
  assert.equal(endpoint.requests.length, 0);
});

test('a patch that never ends, or takes too much memory, fails', async () => {
  assert.match((await judge(source('sleep 1000 & sleep 1000\n'))).said, /time limit/);
  const hungry = source(`node -e 'globalThis.b = Buffer.alloc(3e8, 1); setInterval(() => {}, 99)'\n`);
  assert.match((await judge(hungry, changed({ limits: { seconds: 120, memoryMb: 100 } }))).said, /memory limit/);
});

test('a broken tool is a failed check, not a zero', async () => {
  const { state, why } = await judge(source(`:\n${SUM}`), changed({ mutation: { command: 'no-such-tool' } }));
  assert.equal(state, 'check_failed');
  assert.match(why, /no-such-tool/);
});

test('a lost tool is a failed check when the real diff has lost it too', async (t) => {
  const tools = tempFolder({ 'build.sh': 'true\n' });
  process.env.KEEPBENCH_SANDBOX_FILES = tools;
  t.after(() => delete process.env.KEEPBENCH_SANDBOX_FILES);
  const own = await repo.openScorer({ store, browser: false });
  const judged = changed({ build: `test -s ${tools}/build.sh || no-such-tool` });
  assert.equal((await own.controls(judged))[0].ok, true);
  writeFileSync(join(tools, 'build.sh'), '');
  const { measures } = await own.score(judged, {
    answer: Buffer.from(source(`:\n${SUM}`)),
    imported: false,
    seed: '0',
  });
  assert.equal(measures.patch.state, 'check_failed');
  assert.match(measures.patch.why, /The real diff now fails too/);
});

test('an agent gets its task and its own files, but not the suite, the clone or a later commit', async () => {
  const { outcome, answer, transcript } = await agent(`echo "$KEEPBENCH_TASK"; head -1; git log --format=%s
    here=$(dirname "$0"); echo "found: $(find $here/tasks $here/clone test/adds* -type f 2>/dev/null)."
    cp $here/own.txt src/sum.sh; echo junk > x.tmp; mkdir __pycache__; echo junk > __pycache__/x.pyc; ln -s $here/own.txt link`);
  assert.equal(outcome.status, 'valid');
  assert.equal(String(transcript), `${task.id}\nMake sum add\nStart\nfound: .\n`);
  assert.deepEqual(String(answer).match(/^diff .*/gm), ['diff --git a/src/sum.sh b/src/sum.sh']);
  assert.equal((await judge(answer)).passed, true);
});

test('a store beside the agent appears empty to it, and cannot be granted', async (t) => {
  const folder = join(around, 'agent/results');
  const onDisk = new Store(folderBackend(folder));
  const [stored] = (await loadSuite(suite, onDisk)).tasks;
  const script = join(around, 'agent/look.sh');
  writeFileSync(script, `cd ${around}/agent; ls own.txt; find results -type f`);
  const context = { store: onDisk, command: `sh ${script}`, unsandboxed: false, signal: new AbortController().signal };
  assert.ok(existsSync(join(folder, 'blobs')));
  assert.equal(String((await repo.runAgent(stored, context)).transcript), 'own.txt\n');
  process.env.KEEPBENCH_AGENT_FILES = join(folder, 'blobs');
  t.after(() => delete process.env.KEEPBENCH_AGENT_FILES);
  await assert.rejects(repo.runAgent(stored, context), /holds the tasks' answers/);
});

test('an agent that is missing is an error even when a pipe hides its status, and one that does nothing is not', async () => {
  for (const script of ['no-such-agent 2>&1 | tee log', 'no-such-agent; echo done']) {
    assert.match((await agent(script)).outcome.message, /did not start: .*no-such-agent/);
  }
  for (const script of ['true', 'no-such-linter; echo x > new.sh']) {
    assert.equal((await agent(script)).outcome.status, 'valid');
  }
});

test('an agent gets a key only when granted, and it is not kept', async (t) => {
  const script = 'echo "key=$TEAM_API_KEY." | tee note';
  assert.equal(String((await agent(script)).transcript), 'key=.\n');
  process.env.KEEPBENCH_AGENT_ENV = 'TEAM_API_KEY';
  t.after(() => delete process.env.KEEPBENCH_AGENT_ENV);
  const { transcript, answer } = await agent(script);
  for (const kept of [transcript, answer]) assert.match(String(kept), /key=\[REDACTED\]\./);
});

test('the suite folder cannot be granted to an agent', async (t) => {
  process.env.KEEPBENCH_AGENT_FILES = join(suite, 'frozen');
  t.after(() => delete process.env.KEEPBENCH_AGENT_FILES);
  await assert.rejects(agent('true'), /holds the tasks' answers/);
});

test('an agent that crashes is an error, and one that is stopped is cut off', async () => {
  assert.match((await agent('echo no credit; exit 3')).outcome.message, /status 3: "no credit"/);
  const { outcome } = await agent('sleep 1000', changed({ limits: { agentSeconds: 2 } }));
  assert.deepEqual(outcome, { status: 'invalid', reason: 'truncated' });
});
