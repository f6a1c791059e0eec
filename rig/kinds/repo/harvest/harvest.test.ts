import assert from 'node:assert/strict';
import { appendFileSync, chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { loadSuite } from '../../../suite/load.js';
import { filesUnder, tempFolder } from '../../../testing/folders.js';
import { repo } from '../kind.js';
import { commit, HARVEST, SUM, smallRepository } from '../testing/small-repository.js';
import { harvest } from './harvest.js';

const store = new Store(memoryBackend());
const options = { ...HARVEST, unsandboxed: true };
const out = join(tempFolder(), 'tasks');
let clone;
let untouched;
let result;

before(async () => {
  process.env.XDG_CACHE_HOME = tempFolder();
  clone = smallRepository();
  const once = join(tempFolder(), 'once');
  commit(clone, 'Docs', { 'README.md': 'Sums.\n' });
  commit(clone, 'Test only', { 'test/more.test.sh': 'true\n' });
  commit(clone, 'Refactor', { 'src/sum.sh': `# Adds.\n${SUM}`, 'test/more.test.sh': ':\n' });
  commit(clone, 'Flaky', {
    'src/sum.sh': `${SUM}ready=1\n`,
    'test/more.test.sh': `[ -n "$ready" ] && mkdir ${once}\n`,
  });
  commit(clone, 'Broken', { 'src/sum.sh': SUM, 'test/more.test.sh': 'false\n' });
  untouched = filesUnder(clone);
  result = await harvest(clone, { ...options, out });
});

test('only a commit whose tests fail before and pass after is a task, and the others have their reason', () => {
  assert.deepEqual(
    result.tasks.map(({ title, tags }) => [title, tags]),
    [['Make sum add', ['sum']]],
  );
  const reasons = ['fails_after', 'flaky', 'passes_before', 'no_source', 'no_tests', 'no_parent'];
  assert.deepEqual(
    result.skipped.map(({ reason }) => reason),
    reasons,
  );
  assert.deepEqual(filesUnder(clone), untouched);
});

test('the prompt holds the instruction and the old file, and neither the real diff nor the new test', async () => {
  const [task] = (await loadSuite(out, store)).tasks;
  const prompt = String(await store.getBlob(task.prompt));
  assert.match(prompt, /Make sum add.*\$1 - \$2/s);
  assert.doesNotMatch(prompt, /\$1 \+ \$2|adds\.test|Signed-off/);
});

test('a .txt file that the tests need is a source: the instruction names it, and a change to it alone is a task', async () => {
  const [data, folder] = [smallRepository(), join(tempFolder(), 'tasks')];
  commit(data, 'Add words', {
    'words.txt': 'a\n',
    '.gitignore': '',
    'NEWS.txt': 'Words.\n',
    'test/words.test.sh': 'grep a words.txt\n',
  });
  const { tasks } = await harvest(data, { ...options, out: folder, maxCommits: 1 });
  assert.match(readFileSync(join(folder, `instructions/${tasks[0].id}.md`), 'utf8'), /The change adds words.txt.$/m);
  assert.deepEqual(tasks[0].tags, ['words']);
});

test('bad input is refused with its cause', async () => {
  await assert.rejects(harvest(clone, { ...options, out }), /not an empty folder/);
  await assert.rejects(harvest(clone, { ...options, ref: 'nowhere' }), /Cannot read the history of nowhere/);
  await assert.rejects(harvest(clone, { ...options, test: undefined }), /test command is unknown/);
});

test('without a working sandbox nothing runs, and an audit never asks for one', async (t) => {
  const [task] = (await loadSuite(out, store)).tasks;
  const programs = tempFolder({ bwrap: '#!/bin/sh\necho "no user namespaces" >&2; exit 1\n' });
  chmodSync(join(programs, 'bwrap'), 0o755);
  const { PATH } = process.env;
  t.after(() => Object.assign(process.env, { PATH }));
  process.env.PATH = `${programs}:${PATH}`;
  const scorer = await repo.openScorer({ store, browser: false });
  await assert.rejects(scorer.controls(task), { code: 'usage', message: /no user namespaces/, fix: /--no-sandbox/ });
  const submission = { answer: await store.getBlob(task.files['real.diff']), imported: false, seed: '0' };
  assert.equal((await scorer.score(task, submission)).measures.patch.state, 'check_failed');
  const auditor = await repo.openScorer({ store, browser: false, untrusted: true });
  assert.equal((await auditor.score(task, submission)).measures.patch.state, 'not_measured');
});

test('a mistake in project.yaml names its line, and a changed frozen file is refused', async () => {
  const file = join(out, 'project.yaml');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, `\uFEFFbiuld: make\r\n${text}`);
  await assert.rejects(loadSuite(out, store), /project\.yaml:1: "biuld" is not a field/);
  writeFileSync(file, text);
  appendFileSync(join(out, 'frozen', readdirSync(join(out, 'frozen'))[0]), 'x');
  await assert.rejects(loadSuite(out, store), /has changed since it was frozen/);
});
