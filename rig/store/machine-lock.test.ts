import assert from 'node:assert/strict';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../testing/folders.js';
import { lockAt, withFolderLock } from './machine-lock.js';

test('a folder has one holder at a time, by whatever path and before it exists', async () => {
  const [parent, link] = [tempFolder(), join(tempFolder(), 'link')];
  symlinkSync(parent, link);
  const events = [];
  let second;
  await withFolderLock(join(parent, 'new'), async () => {
    await withFolderLock(join(parent, 'other'), async () => events.push('other'));
    await new Promise((waiting) => {
      second = withFolderLock(join(link, 'new'), async () => events.push('second'), waiting).finally(waiting);
    });
    events.push('first');
  });
  await second;
  assert.deepEqual(events, ['other', 'first', 'second']);
});

test('where a lock is a file, one that a dead process left is taken over', async () => {
  const [held, left] = ['held', 'left'].map((name) => join(tempFolder(), name));
  const lock = await lockAt(held);
  assert.equal(await lockAt(held), 'taken');
  linkSync(held, left);
  lock.release();
  const heir = await lockAt(left);
  assert.equal(await lockAt(left), 'taken');
  heir.release();
});
