import assert from 'node:assert/strict';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { correctRun } from '../publication/correct.js';
import { publishRun } from '../publication/publish.js';
import { tempFolder } from '../testing/folders.js';
import { auditArchive } from './audit.js';
import { exported } from './testing/exported.js';
import { bundleFile, copyOf, firstAudit, problemsOf, sampleOfEach, signing } from './testing/owner.js';

const { store: unpublished, run } = await sampleOfEach();
const origin = 'example.org/bench';
const published = copyOf(unpublished);
const { key } = await publishRun(published, run, { ...signing, origin });

async function corrected(reason) {
  const store = copyOf(published);
  await correctRun(store, run, { ...signing, reason });
  return store;
}

const rekeyed = copyOf(unpublished);
const { key: otherKey } = await publishRun(rekeyed, run, { signingKey: join(tempFolder(), 'other.pem'), origin });
const [admitted, denied] = [await corrected('We were wrong.'), await corrected('We were right.')];
const [short, long, rewritten, foreign] = await Promise.all([published, admitted, denied, rekeyed].map(exported));

/** An auditor, and one address at which the owner can put any export. */
function visitor() {
  const [address, memory] = [tempFolder(), tempFolder()];
  return async (shown, options = {}) => {
    if (shown) cpSync(shown, address, { recursive: true });
    else rmSync(join(address, 'site', 'log'), { recursive: true });
    return problemsOf(await auditArchive(address, { memory, ...options })).join('\n');
  };
}

test('a log that has grown passes, and one that was then shortened fails on every later visit', async () => {
  const visit = visitor();
  assert.deepEqual([await visit(short), await visit(long)], ['', '']);
  assert.match(await visit(short), /^log failed log\/checkpoint: The log was shortened/);
  assert.match(await visit(short, { key }), /^log failed log\/checkpoint: The log was shortened/);
});

test('a rewritten log fails after an earlier visit, and so does one that is gone', async () => {
  const visit = visitor();
  await visit(long);
  assert.match(await visit(rewritten), /^log failed log\/checkpoint: The log was rewritten/);
  assert.match(await visit(null), /^log failed log\/checkpoint: The log is gone/);
});

test('another key fails after an earlier visit, until the auditor names it', async () => {
  const visit = visitor();
  await visit(short);
  assert.match(await visit(foreign), /^log failed log\/checkpoint: It is signed by another key/);
  assert.equal(await visit(foreign, { key: otherKey }), '');
});

test('on a first visit, a key given as text or in a file must be the one that signed', async () => {
  const file = join(tempFolder(), 'owner.key');
  writeFileSync(file, Buffer.from(`\ufeff${key}\r\n`, 'utf16le'));
  const bundle = await bundleFile(published, run);
  assert.equal((await firstAudit(bundle, { key: file })).verdict, 'passed');
  assert.match(problemsOf(await firstAudit(bundle, { key: otherKey })).join(), /signed by another key/);
  await assert.rejects(firstAudit(bundle, { key: signing.signingKey }), /does not hold a verifier key/);
});

test('two histories under one key are caught at different addresses, and an older copy is only behind', async () => {
  const memory = tempFolder();
  const visit = async (store) => auditArchive(await bundleFile(store, run), { memory });
  await visit(admitted);
  const older = await visit(published);
  assert.equal(older.verdict, 'passed');
  assert.match(older.checks[0].notes.join(), /This copy is behind/);
  assert.match(problemsOf(await visit(denied)).join(), /The log was rewritten/);
});

test('an auditor who cannot write a memory still gets a verdict, and is told', async () => {
  const audit = await firstAudit(await bundleFile(published, run), { memory: join(tempFolder({ file: '' }), 'file') });
  assert.equal(audit.verdict, 'passed');
  assert.match(audit.checks[0].notes.join(), /could not be remembered/);
});
