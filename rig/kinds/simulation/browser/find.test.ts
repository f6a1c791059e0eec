import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { findChromium } from './find.js';

test('KEEPBENCH_CHROMIUM is a path or a command, and a wrong one is an error rather than a run without a browser', async () => {
  const folder = tempFolder({ mine: '', 'not-a-program': '' });
  const mine = join(folder, 'mine');
  chmodSync(mine, 0o755);
  assert.equal(await findChromium({ KEEPBENCH_CHROMIUM: mine }), mine);
  assert.equal(await findChromium({ KEEPBENCH_CHROMIUM: 'mine', PATH: folder }), mine);
  for (const wrong of [folder, join(folder, 'not-a-program'), join(folder, 'absent')]) {
    await assert.rejects(findChromium({ KEEPBENCH_CHROMIUM: wrong }), { code: 'usage' });
  }
});
