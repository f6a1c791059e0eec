import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keepbench } from '../../testing/command.js';
import { testEndpoint } from '../../testing/endpoint.js';
import { tempFolder } from '../../testing/folders.js';
import { answerWith, controlFile } from '../../testing/sample-run.js';
import { FILES_BEFORE_THREAD } from './code-thread.js';

test('a file scores the same early in a batch and late, when a second thread has taken over', async () => {
  const files = {
    'good.html': controlFile('groundwater'),
    'bad.html': controlFile('groundwater', 'bad-syntax-ok'),
    'deep.html': `<html><script>${'['.repeat(50_000)}${']'.repeat(50_000)}</script></html>`,
    'none.md': 'No file.',
  };
  const names = Object.keys(files);
  const batch = [...names, ...Array(FILES_BEFORE_THREAD).fill('bad.html'), ...names];
  const { stdout } = await keepbench(['score', ...batch, '--task', 'groundwater', '--no-browser', '--json'], {
    cwd: tempFolder(files),
  });
  const scored = JSON.parse(stdout).files;
  assert.deepEqual(
    scored.slice(0, 4).map(({ code }) => code.points ?? code.state),
    [20, 4, 'check_failed', 0],
  );
  assert.deepEqual(scored.slice(-4), scored.slice(0, 4));
});

test("a second thread judges each file by its own task's terms", async (t) => {
  const tasks = ['groundwater', 'epidemic'];
  const { baseUrl } = await testEndpoint(t, ({ prompt, index }) => ({
    answer: answerWith(tasks[/groundwater/i.test(prompt) ? 0 : 1], 'good', index),
  }));
  const what = ['run', 'simulations', '--task', ...tasks, '--draws', `${FILES_BEFORE_THREAD / 2}`, '--no-browser'];
  const { stdout } = await keepbench([...what, '--model', 'openai/sample', '--base-url', baseUrl, '--json'], {
    cwd: tempFolder(),
  });
  const fullMarks = JSON.parse(stdout).draws.filter(({ code }) => code.points === code.max && code.max > 0);
  assert.equal(fullMarks.length, FILES_BEFORE_THREAD);
});
