import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { MAX_ARTIFACT_BYTES } from '../code/limits.js';
import { readControls } from './files.js';

const EDIT = 'find: "one\\ntwo"\nreplace: three\n';

async function controlsIn(files) {
  const controls = await readControls(tempFolder(files));
  return Object.fromEntries([...controls].map(([name, bytes]) => [name, String(bytes)]));
}

test('an edit finds its lines whatever ends them in the good control', async () => {
  for (const end of ['\n', '\r\n', '\r']) {
    assert.equal((await controlsIn({ 'good.html': `<p>one${end}two`, 'wrong.yaml': EDIT })).wrong, '<p>three');
  }
});

test('a page stands before an edit of the same name, and other files are no controls', async () => {
  const files = { 'good.html': 'one\ntwo', 'wrong.html': 'own', 'wrong.yaml': EDIT, 'bad.txt': EDIT };
  assert.deepEqual(await controlsIn(files), { good: 'one\ntwo', wrong: 'own' });
});

test('an edit with no good control to apply to is left out', async () => {
  assert.deepEqual(await controlsIn({ 'wrong.yaml': EDIT }), {});
});

test('a control past the size limit is a failed control', async () => {
  await assert.rejects(controlsIn({ 'good.html': Buffer.alloc(MAX_ARTIFACT_BYTES + 1) }), { code: 'control_failed' });
});
