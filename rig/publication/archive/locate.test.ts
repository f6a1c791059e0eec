import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { hostFolder } from '../../audit/testing/static-host.js';
import { tempFolder } from '../../testing/folders.js';
import { openArchive } from './open.js';

const ID = 'ab'.repeat(32);

test('the address of any page leads to its archive, and a mistyped one leads to no other', async (t) => {
  const folder = tempFolder();
  for (const root of ['', 'bench', 'method']) {
    mkdirSync(join(folder, root, 'log'), { recursive: true });
    writeFileSync(join(folder, root, 'log/checkpoint'), 'A checkpoint.');
  }
  const host = await hostFolder(folder);
  t.after(host.close);
  const cases = [
    ['/gallery?sort=-code', '/'],
    ['/bench/gallery/page/2/index.html', '/bench/'],
    [`/bench/runs/${ID}/draws/some-model`, '/bench/'],
    [`/bench/api/runs/${ID}.json`, '/bench/'],
    ['/method', '/method/'],
    ['/bnech', '/bnech/'],
    ['/bnech/gallery', '/bnech/gallery/'],
  ];
  for (const [given, root] of cases) {
    const archive = await openArchive(host.url + given);
    await archive.close();
    assert.equal(archive.location, host.url + root, given);
  }
});
