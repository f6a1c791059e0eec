import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { storeArchive } from '../publication/archive/store.js';
import { correctRun } from '../publication/correct.js';
import { decodeEntry } from '../publication/log/entry.js';
import { publishRun } from '../publication/publish.js';
import { openPublished } from '../publication/published.js';
import { readPublication } from '../publication/read-publication.js';
import { rootsOf, walk } from '../publication/walk.js';
import { canonicalJson } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { decodeRecord } from '../records/record.js';
import { referencesOf } from '../records/references.js';
import { signEntries, withDraw } from './testing/forger.js';
import { auditRun, copyOf, problemsOf, sampleOfEach, signing } from './testing/owner.js';

// FUZZ_SCALE=50 makes this a long run.
const runs = (count) => ({ seed: 6, numRuns: count * Number(process.env.FUZZ_SCALE ?? 1) });

const { store: unpublished, run, good, bad, cutOff, failed } = await sampleOfEach();
const store = copyOf(unpublished);
await publishRun(store, run, signing);
const { correction, record: correctionRecord } = await correctRun(store, run, { ...signing, reason: 'A note.' });
const publication = await readPublication(store);

const records = [correctionRecord];
await walk(rootsOf(publication.runs.get(run)), async ({ hash, type }) => {
  if (type) records.push(await store.getRecord(hash, type));
  return type && store.getRecord(hash, type);
});

const oddValue = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, -1, 1e21, '__proto__', correction));

/** The value with one member, at any depth, replaced or removed. */
function mutated(value, [step, ...path], replacement) {
  const keys = value !== null && typeof value === 'object' ? Object.keys(value).sort() : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  const member = mutated(value[key], path, replacement);
  return Array.isArray(value) ? value.with(Number(key), member ?? null) : { ...value, [key]: member };
}

const somewhere = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });

function refusesClearly(read) {
  try {
    read();
  } catch (error) {
    assert.ok(error instanceof KeepbenchError, error);
  }
}

test('a record with any member changed is either refused by name, or leads only to hashes', () => {
  const property = fc.property(fc.nat(), somewhere, oddValue, (pick, path, value) => {
    const record = records[pick % records.length];
    const bytes = Buffer.from(canonicalJson(mutated(record, path, value)));
    refusesClearly(() => {
      for (const { hash } of referencesOf(decodeRecord(bytes, record.type))) assert.match(hash, /^[0-9a-f]{64}$/);
    });
  });
  fc.assert(property, runs(1500));
});

test('a log entry with any member changed, or made of any bytes, never crashes its reader', async () => {
  const entry = decodeEntry(await store.getBlob(publication.logBlobs[0]));
  const changed = fc.tuple(somewhere, oddValue).map(([path, value]) => canonicalJson(mutated(entry, path, value)));
  const anything = fc.oneof(changed, fc.json(), fc.uint8Array());
  fc.assert(
    fc.property(anything, (content) => refusesClearly(() => decodeEntry(Buffer.from(content)))),
    runs(1000),
  );
});

test('no changed, added or removed byte in the log or its blobs leaves an archive that opens', async () => {
  const archive = storeArchive(copyOf(store));
  const paths = [...publication.logFiles.keys(), ...publication.logBlobs.map((hash) => `blobs/sha256/${hash}`)];
  const edit = fc.constantFrom('change', 'add', 'remove');
  const property = fc.asyncProperty(
    fc.constantFrom(...paths),
    fc.nat(),
    fc.integer({ min: 1, max: 255 }),
    edit,
    async (path, offset, mask, how) => {
      const bytes = [...(await archive.get(path, 1e6))];
      // Lines after the last signed entry are allowed, since a list may be newer than its checkpoint.
      const at = offset % (bytes.length - 1);
      bytes.splice(at, how === 'add' ? 0 : 1, ...(how === 'remove' ? [] : [bytes[at] ^ mask]));
      const get = async (asked, most) => (asked === path ? Buffer.from(bytes) : archive.get(asked, most));
      await assert.rejects(openPublished({ ...archive, get }), KeepbenchError);
    },
  );
  await fc.assert(property, runs(300));
});

test('a signed draw with a counted fact changed never passes, and never trips the audit itself', async () => {
  const facts = fc.constantFrom(
    'plan',
    'slot',
    'model',
    'task',
    'prompt',
    'request',
    'wire',
    'answer',
    'status',
    'reason',
    'stop',
    'usage',
    'served',
  );
  const property = fc.asyncProperty(facts, oddValue, async (fact, value) => {
    fc.pre(canonicalJson({ value }) !== canonicalJson({ value: bad.draw[fact] }));
    const forger = copyOf(unpublished);
    await signEntries(forger, run, [
      good.entry,
      await withDraw(forger, bad, { [fact]: value }),
      cutOff.entry,
      failed.entry,
    ]);
    const audit = await auditRun(forger, run).catch((error) =>
      error instanceof KeepbenchError ? null : Promise.reject(error),
    );
    assert.notEqual(audit?.verdict, 'passed');
    assert.doesNotMatch(audit ? problemsOf(audit).join() : '', /could not be examined/);
  });
  await fc.assert(property, runs(25));
});
