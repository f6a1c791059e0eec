import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from '../../../testing/command.js';
import { tempFolder } from '../../../testing/folders.js';
import { chromiumPath } from './testing/pages.js';

const SCORING = `
  import { openBrowser } from ${JSON.stringify(new URL('browser.ts', import.meta.url).href)};
  const browser = openBrowser(${JSON.stringify(await chromiumPath())});
  await browser.sandbox(async (box) => {
    const stuck = process.argv[1] === 'stuck' && box.evaluate('for (;;);');
    console.log('group', await browser.processId(), '.');
    await stuck;
  });
  if (process.argv[1] === 'cut short') process.exit();
  await browser.close();`;

function scoring(TMPDIR, how) {
  const args = ['--import', 'tsx', '--input-type=module', '--eval', SCORING, how];
  return watch(spawn(process.execPath, args, { env: { ...process.env, TMPDIR, FORCE_COLOR: '0' } }));
}

function isRunning(group) {
  return readdirSync('/proc').some((pid) => {
    try {
      const [state, , itsGroup] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      return itsGroup === group && state !== 'Z';
    } catch {
      return false;
    }
  });
}

const leftIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith('tsx-'));

test('kill -9 in an endless page leaves no browser, and the next start clears its profile and socket', {
  timeout: 120_000,
}, async (t) => {
  // Short, or Chromium would keep its socket elsewhere.
  const temp = mkdtempSync('/tmp/keepbench-test-');
  t.after(() => rmSync(temp, { recursive: true }));
  const killed = scoring(temp, 'stuck');
  const [, group] = await killed.printed(/group (\d+) /);
  assert.ok(isRunning(group));
  assert.equal(leftIn(temp).length, 2);
  killed.child.kill('SIGKILL');
  await killed.finished;
  while (isRunning(group)) await sleep(50, undefined, { signal: t.signal });
  assert.notDeepEqual(leftIn(temp), []);

  const next = await scoring(temp, 'to its end').finished;
  assert.equal(next.status, 0, next.stderr);
  assert.deepEqual(leftIn(temp), []);
});

test('a command that is cut short leaves no profile, even where the path is too long for a socket', async () => {
  const name = 'long'.repeat(20);
  const temp = join(tempFolder({ [`${name}/file`]: '' }), name);
  const { status, stderr } = await scoring(temp, 'cut short').finished;
  assert.equal(status, 0, stderr);
  assert.deepEqual(leftIn(temp), ['file']);
});
