import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canvasPage } from '../../kinds/simulation/browser/testing/pages.js';
import { keepbench } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';

test('--knockout prints what each term does to the picture', async () => {
  const cwd = tempFolder({
    'suite.yaml': 'name: toys\ntasks:\n  - { id: drop, prompt: Drop a ball., terms: [gravity, drag] }\n',
    'page.html': `${canvasPage('const gravity = 3; loop((n) => ball(n * gravity))', '<html>')}</html>`,
  });
  const { stdout, stderr } = await keepbench(['score', 'page.html', '--suite', 'suite.yaml', '--knockout'], { cwd });
  assert.match(
    stdout,
    /gravity at zero +changes the picture\n +drag at zero +not tried\. The code gives it no/,
    stderr,
  );
});
