import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { compareRuns } from '../compare-runs.js';
import { fail, scriptedRun, scriptedSuite } from '../testing/scripted-runs.js';
import { comparisonJunit } from './junit.js';
import { comparisonMarkdown, comparisonText } from './text.js';

const HOSTILE = '"/><x>]]>&|[a](b)\n## Not worse\u001b[2J\uFFFF';

const store = new Store(memoryBackend());
const suite = await scriptedSuite(store, [{ id: 'one', tags: [HOSTILE] }, { id: 'two' }]);
const baseline = await scriptedRun(store, suite);
const candidate = await scriptedRun(store, suite, { models: [{ model: `openai/a${HOSTILE}` }], script: () => fail() });
const worse = await compareRuns(store, baseline, candidate);

test('names cannot forge a line or drive a terminal', () => {
  for (const output of [comparisonText(worse), comparisonMarkdown(worse)]) {
    assert.match(output, /^(## )?Worse\./);
    assert.doesNotMatch(output, /^\s*## Not worse/m);
    assert.ok(!output.includes('\u001b'));
  }
});

test('names stay text in Markdown', () => {
  assert.doesNotMatch(comparisonMarkdown(worse), /(?<!\\)[<[]|&\|/);
});

test('names stay text in JUnit', () => {
  const xml = comparisonJunit(worse);
  const elements = new Set([...xml.matchAll(/<([\w-]+)/g)].map(([, name]) => name));
  assert.deepEqual([...elements], ['testsuites', 'testsuite', 'testcase', 'failure', 'system-out']);
  assert.doesNotMatch(xml, /&(?!#\d+;)|\]\]>|\uFFFF|[^\P{Cc}\n]/u);
});

test('an inconclusive verdict is not a green JUnit report', async () => {
  assert.match(comparisonJunit(await compareRuns(store, baseline, baseline)), /failures="0" errors="1" skipped="2"/);
});
