import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { diffTrees } from '../tree/diff.js';
import { packTree, unpackTree } from '../tree/pack.js';
import { changedPaths, textFile, unwritablePath } from '../tree/tree.js';
import { applyEdits } from './apply.js';
import { EditFault } from './edit.js';
import { readEdits } from './read-edits.js';

const FILE = 'function f() {\n  return 1;\n}\n';
const FIXED = 'function f() {\n  return 2;\n}\n';
const BLOCK = '<<<<<<< SEARCH\n  return 1;\n=======\n  return 2;\n>>>>>>> REPLACE\n';
const F = '```';

const treeOf = (text) =>
  new Map([
    ['src/a.js', textFile(text)],
    ['b.js', textFile('')],
  ]);
const edited = (answer, tree) => applyEdits(tree, readEdits(Buffer.from(answer), tree).edits);
const result = (answer, text = FILE) => String(edited(answer, treeOf(text)).get('src/a.js').bytes);

for (const [name, answer] of Object.entries({
  'a block': `src/a.js\n${BLOCK}`,
  'a fenced block under a heading': `### File: \`src/a.js\`\n${F}js\n${BLOCK}${F}\nDone.`,
  'a path in a sentence': `Change **src/a.js** like so:\n\n${BLOCK}`,
  'CRLF and a BOM': `\uFEFFsrc/a.js\n${BLOCK}`.replaceAll('\n', '\r\n'),
  'lost indentation': `src/a.js\n${BLOCK.replaceAll('  return', 'return')}`,
  'part of a line': `src/a.js\n${BLOCK.replaceAll('  return ', '')}`,
  'a draft in its reasoning': `<think>\nsrc/a.js\n${BLOCK.replace('2', '3')}</think>\nsrc/a.js\n${BLOCK}`,
  'a miscounted diff': `${F}diff\n--- a/src/a.js\n+++ b/src/a.js\n@@ -40,9 +40,2 @@\n-  return 1;\n+  return 2;\n }\n${F}`,
  'a diff with no numbers': '--- src/a.js\n+++ src/a.js\n@@ ... @@\n-  return 1;\n+  return 2;\n\nThat is all.',
  'a whole file': `**src/a.js**\n${F}js\n${FIXED}${F}\n`,
  'a whole file, then how to run it': `src/a.js\n${F}js\n${FIXED}${F}\nTo try src/a.js, run:\n${F}bash\nnode .\n${F}`,
  'a whole file, then an example': `src/a.js\n${F}js\n${FIXED}${F}\nUse \`src/a.js\` like so:\n${F}js\nf();\n${F}`,
  'another file mentioned under the path': `src/a.js\nThis is what \`b.js\` needs:\n${BLOCK}`,
  'a list of files first': `- b.js\n\nRewrite \`src/a.js\`:\n<<<<<<< SEARCH\n=======\n${FIXED}>>>>>>> REPLACE`,
  'the path on the marker': BLOCK.replace('SEARCH', 'SEARCH src/a.js'),
  'the path inside the block': BLOCK.replace('SEARCH\n', 'SEARCH\nsrc/a.js\n'),
  'the path in a tag': `<file path="src/a.js">\n${BLOCK}</file>`,
  'only the name of the file': `a.js\n${BLOCK}`,
  "the prompt's example before the path": `path/of/the/src/a.js\n${BLOCK}`,
  'a slash before the path': `/src/a.js\n${BLOCK}`,
  'a second divider': `src/a.js\n${BLOCK.replace('>>>>>>>', '=======\n>>>>>>>')}`,
  'dashes and pluses for markers': `src/a.js\n${BLOCK.replace('<<<<<<<', '-------').replace('>>>>>>>', '+++++++')}`,
  'each half fenced': `src/a.js\n${BLOCK.replace(/ {2}return.*\n/g, `${F}js\n$&${F}\n`)}`,
  'a diff under its path, with no header': `src/a.js\n${F}diff\n@@ -2 +2 @@\n-  return 1;\n+  return 2;\n${F}`,
  'a diff of bare lines': `src/a.js\n${F}diff\n function f() {\n-  return 1;\n+  return 2;\n${F}`,
  'a patch envelope':
    '*** Begin Patch\n*** Update File: src/a.js\n@@ function f() {\n-  return 1;\n+  return 2;\n*** End Patch',
})) {
  test(`an answer with ${name} gives the edit`, () => assert.equal(result(answer), FIXED));
}

test('a CRLF file keeps its line endings', () => {
  assert.equal(result(`src/a.js\n${BLOCK}`, FILE.replaceAll('\n', '\r\n')), FIXED.replaceAll('\n', '\r\n'));
});

test('a whole file, or an edit to the first lines, keeps a BOM and CRLF', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const answer of [
    `src/a.js\n${F}js\n${FIXED}${F}`,
    `src/a.js\n${BLOCK.replaceAll('  return', 'function f() {\n$&')}`,
  ])
    assert.equal(result(answer, windows(FILE)), windows(FIXED));
});

test('an unnamed file is the one shown, beside an example but not beside a second file', () => {
  const pathsIn = (second) =>
    readEdits(Buffer.from(`${F}js\n${FIXED}${F}\nThen:\n${F}js\n${second}${F}`), treeOf(FILE), ['src/a.js']).edits.map(
      ({ path }) => path,
    );
  assert.deepEqual([pathsIn('f();\n'), pathsIn(FILE)], [['src/a.js'], []]);
});

test('a patch envelope adds, moves and deletes files', () => {
  const steps =
    'Add File: c.js\n+c\n*** Delete File: b.js\n*** Update File: src/a.js\n*** Move to: d.js\n-  return 1;\n+  return 2;';
  const tree = edited(`*** Begin Patch\n*** ${steps}\n*** End Patch\n`, treeOf(FILE));
  assert.deepEqual(Object.fromEntries([...tree].map(([path, { bytes }]) => [path, String(bytes)])), {
    'c.js': 'c\n',
    'd.js': FIXED,
  });
});

test('a short name that several files have is a fault', () => {
  const tree = new Map(['x/a.js', 'y/a.js'].map((path) => [path, textFile(FILE)]));
  assert.throws(() => edited(`a.js\n${BLOCK}`, tree), /There is no file a.js/);
});

test('text that is not in the file is a fault, not a guess', () => {
  assert.throws(() => result(`src/a.js\n${BLOCK.replace('1', '7')}`), /"return 7;" is not in src\/a.js/);
});

const linesFrom = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((each) => each.join(''));

test('any answer gives a tree that stays inside the copy, or a fault', () => {
  const markers = [
    '<<<<<<< SEARCH',
    '=======',
    '>>>>>>> REPLACE',
    F,
    '<think>',
    '</think>',
    '@@ -1,2 +1 @@',
    '@@',
    '*** Update File: src/a.js',
    '*** Move to: ../x',
    `${F}diff`,
    '\\',
  ];
  const paths = [
    'src/a.js',
    '../x.js',
    'b.js/c.js',
    'DELETE b.js',
    '--- a/src/a.js',
    '+++ b/../x',
    '+++ b/src/a.js',
    '--- /dev/null',
  ];
  const pieces = [...markers, ...paths, 'diff --git a/b.js b/b.js', 'rename to /x', '-}', '+é', '}', '', '\0'];
  const property = fc.property(linesFrom(pieces.map((piece) => `${piece}\n`)), (answer) => {
    try {
      assert.equal(unwritablePath(edited(answer, treeOf(FILE))), undefined);
    } catch (error) {
      if (!(error instanceof EditFault)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('any two trees survive the archive, and the diff of them leads from one to the other', async () => {
  const text = linesFrom(['a\n', 'b\r\n', '\n', '-- x\n', '++ y\n', '@@ z\n', '\xff\0', '<think>\n', 'end', '\\ n\n']);
  const file = fc.record({
    kind: fc.constantFrom('file', 'program'),
    bytes: text.map((each) => Buffer.from(each, 'latin1')),
  });
  const path = fc.constantFrom('a', 'b/a b.txt', 'é"q.js', `deep/${'n'.repeat(150)}`);
  const tree = fc.array(fc.tuple(path, file), { maxLength: 5 }).map((entries) => new Map(entries));
  const property = fc.asyncProperty(tree, tree, async (before, after) => {
    assert.deepEqual(changedPaths(await unpackTree(packTree(before)), before), []);
    assert.deepEqual(changedPaths(edited(await diffTrees(before, after), before), after), []);
  });
  await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
});
