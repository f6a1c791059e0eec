import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { LOOP, page } from '../testing/pages.js';
import { extractArtifact } from './extract.js';

const FILE = page(`${LOOP}\nconst label = 'ρ = 1000 kg/m³';\n${'step();\n'.repeat(60)}`);
const DRAFT = FILE.replace('1000', '999');
const CUT = FILE.slice(0, 200);
const fenced = (html, info = 'html') => `\`\`\`${info}\n${html}\n\`\`\``;
const extract = (answer) => extractArtifact(Buffer.from(answer));

function expectFile(answers, file: string | null = FILE, cutOff = false) {
  for (const answer of answers) {
    const found = extract(answer);
    assert.deepEqual([found.artifact?.toString() ?? null, found.cutOff], [file, cutOff], answer.replace(FILE, 'FILE'));
  }
}

test('the file is found whatever stands around it', () => {
  expectFile([
    fenced(FILE),
    fenced(FILE, ''),
    fenced(FILE, 'HTML title="index.html"'),
    `~~~html\n${FILE}\n~~~`,
    `\uFEFFIt starts with \`<!DOCTYPE html>\` and an <html> tag.\n\n${fenced(FILE)}\n\nIt ends with </html>.`,
    `Here it is:\`\`\`html${FILE}\`\`\`Enjoy.`,
    `Here it is: ${FILE} Enjoy.`,
    `\`\`\`html\n${FILE}`,
    `\`\`\`html\n${FILE}\n <!-- 94.60s -->`,
    `${FILE}<|im_end|>`,
    `${FILE}\n\n<canvas> is used for drawing.\n`,
    `${FILE}\n\n<script> holds the physics.`,
    `${fenced(FILE)}<|im_end|>\n<!-- Model: m -->`,
    `${fenced('npx serve', 'sh')}\n${fenced(FILE)}\n${fenced('step = 2;', 'js')}`,
  ]);
});

test('a draft in the reasoning is never the artifact', () => {
  for (const draft of [fenced(DRAFT), DRAFT, `\`\`\`html\n${CUT}`]) {
    expectFile([
      `<think>\n${draft}\n</think>\n${fenced(FILE)}`,
      `${draft}\n</think>\n${FILE}`,
      `<|channel|>analysis<|message|>${draft}<|start|>assistant<|channel|>final<|message|>${fenced(FILE)}`,
      `${fenced(FILE)}\n<reasoning>\n${draft}\n</reasoning>`,
    ]);
    expectFile([`<think>\n${draft}\n</think>\nSorry, I gave up.`, `${draft}\n</think>\nNo file.`], null);
    expectFile([`<think>\n${draft}\nBut wait`], null, true);
  }
});

test('the last complete document wins, or else the last one begun', () => {
  expectFile([
    `${fenced(DRAFT)}\nFixed:\n${fenced(FILE)}`,
    `${DRAFT}\n${FILE}`,
    `${fenced(CUT)}\nAgain:\n${fenced(FILE)}`,
  ]);
  expectFile([`\`\`\`html\n${CUT}\n\`\`\`html\n${FILE}\n\`\`\``, `${fenced(FILE)}\nOr:\n${fenced(CUT)}\nDone.`]);
  expectFile([`${fenced(FILE)}\nOr:\n\`\`\`html\n${CUT}`], FILE, true);
  expectFile([`${fenced(`${CUT}x`)}\nAgain:\n\`\`\`html\n${CUT}`], CUT, true);
  const short = page('go();');
  expectFile([`${fenced(FILE)}\nSimpler:\n${fenced(short)}`], short);
});

test('a snippet never beats a document', () => {
  const snippets = [
    '<script>step = 2;</script>',
    '<html><body><iframe src="sim.html"></iframe></body></html>',
    page('// ... as above'),
  ];
  expectFile(snippets.map((snippet) => `${fenced(FILE)}\nTo use it:\n${fenced(snippet)}`));
  const long = FILE.replace('step();', 'step();'.repeat(300));
  expectFile([`${fenced(long)}\nTo test your browser:\n${fenced(page('alert(1);'))}`], long);
  expectFile([`${fenced(long)}\nSimpler:\n${fenced(page(LOOP))}`], page(LOOP));
  const unfinished = FILE.slice(0, -40);
  expectFile([`${fenced(snippets[1])}\n\`\`\`html\n${unfinished}`], unfinished, true);
});

test("the file's own fences, tags and documents stay in it", () => {
  const scripts = [
    'const marks = ["```", "</html>", "<think>", "</think>", "<!DOCTYPE html><html>"];',
    '/*\n```\n</think>\n```html\n<think>\n*/',
    'frame.srcdoc = `\n<!DOCTYPE html>\n<html>\n<script>go()<\\/script>\n</html>\n`;',
    '/*\n```html\n<!DOCTYPE html>\n<html></html>\n```\n*/',
  ];
  const bodies = ['<pre>\n```\n</html>\n</pre>', '<!-- </html> -->', '<iframe srcdoc="\n<html><p></html>"></iframe>'];
  for (const file of [...scripts.map((script) => page(script)), ...bodies.map((body) => page(LOOP, body))]) {
    expectFile([file, `Sure.\n${fenced(file)}\nDone.`, `<think>${fenced(file)}</think>${fenced(file)}`], file);
  }
});

test('blocks are never joined', () => {
  const shell = '<!DOCTYPE html>\n<html><body><script src="main.js"></script></body></html>';
  expectFile([`${fenced(shell)}\nmain.js:\n${fenced(LOOP, 'js')}`], shell);
  expectFile([`${fenced(CUT)}\nThe rest:\n${fenced(FILE.slice(200))}`], CUT);
  expectFile([`${fenced(LOOP, 'js')}\nThat is all.`], null);
});

test('what a browser would run before and after the document is part of it', () => {
  for (const file of [`<!-- index.html -->\n${FILE}`, `${FILE}\n<script>go();</script>`, `${FILE}\n<!-- end -->`]) {
    expectFile([`Sure.\n${fenced(file)}\nDone.`], file);
  }
});

test('a comment or a script left open does not swallow what follows the document', () => {
  for (const file of [FILE.replace('</body>', '<!-- notes\n</body>'), FILE.replace('</script>', '')]) {
    expectFile([`${fenced(file)}\nDone.\n <!-- 47.88s -->`], file);
  }
});

test('a plain HTML file is its own artifact, whole', () => {
  const files = [
    `${FILE}\n`,
    `\uFEFF\r\n<!-- licence -->\r\n${FILE.replaceAll('\n', '\r\n')}\r\n\r\n<!-- end -->`,
    `<!doctype html><canvas></canvas><script>${LOOP}</script>\n`,
    `<html><body><script>${LOOP}</script>`,
    `<canvas></canvas>\n<script>${LOOP}</script>\n`,
    Buffer.from(`\uFEFF${FILE}\n`, 'utf16le'),
  ];
  for (const file of files) {
    assert.deepEqual(extract(file), { artifact: Buffer.from(file), rule: 'whole_file', cutOff: false });
  }
});

test('the rule that found the file is recorded', () => {
  const answers = [fenced(FILE), `Here: ${FILE}`, fenced(CUT), fenced(`<script>${LOOP}</script>`), 'I cannot.', ''];
  assert.deepEqual(
    answers.map((answer) => extract(answer).rule),
    ['fenced_document', 'bare_document', 'unfinished_document', 'fragment', 'no_artifact', 'no_artifact'],
  );
});

test('an answer with no stop reason looks cut off only when it breaks off', () => {
  const musing = 'First the balls must bounce. '.repeat(200);
  for (const answer of [
    CUT,
    '<!DOCTYPE html>',
    '<html><head><script>a</script>',
    '<html><script src="a"></script>',
    '```js\nlet a',
    `${musing}But this\n<!-- 7s -->`,
  ]) {
    assert.equal(extract(answer).cutOff, true, answer.slice(-40));
  }
  for (const answer of [fenced(CUT), FILE.replace('</html>', ''), musing, 'I cannot do that', '']) {
    assert.equal(extract(answer).cutOff, false, answer.slice(-40));
  }
});

test('a file cut anywhere in its body looks cut off', () => {
  const answer = `Sure.\n${fenced(FILE)}`;
  for (let end = answer.indexOf('<body>'); end < answer.indexOf('</body>'); end++) {
    assert.equal(extract(answer.slice(0, end)).cutOff, true, answer.slice(end - 20, end));
  }
});

test('bytes that are not UTF-8 come through unchanged', () => {
  const file = Buffer.from(page('const s = "\xe9\xff\xc3\xa0\x85";'), 'latin1');
  const answer = Buffer.concat([Buffer.from('<think>é</think>Voilà:\n```html\n'), file, Buffer.from('\r\n```')]);
  assert.deepEqual(extractArtifact(answer).artifact, file);
});

test('an answer saved as UTF-16 gives the same artifact as a clean one', () => {
  const answer = Buffer.from(`\uFEFFSure.\n${fenced(FILE)}`, 'utf16le');
  for (const bytes of [answer, answer.subarray(2), Buffer.from(answer).swap16()]) {
    assert.equal(String(extractArtifact(bytes).artifact), FILE);
  }
});

const PIECES = [
  ...['<!DOCTYPE html>', '<html>', '</html>', '<script>', '</script>', '<!--', '-->', '<pre>', '<p a="', '</body>'],
  ...['```', '```html\n', '~~~', '<think>', '</think>', '<|channel|>final', '\n', '\r\n', ' ', '`', '"', 'é', 'text'],
];

test('any artifact is one slice of the answer', () => {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
    { weight: 1, arbitrary: fc.constant([255]) },
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
    const answer = Buffer.concat(pieces.map((each) => Buffer.from(each)));
    const { artifact, rule } = extractArtifact(answer);
    assert.ok(artifact ? artifact.length > 0 && answer.includes(artifact) : rule === 'no_artifact');
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('whatever closed reasoning holds, the file after it is found', () => {
  const thought = fc.array(fc.constantFrom(...PIECES.filter((piece) => !/think|channel/.test(piece))), {
    size: 'medium',
  });
  const property = fc.property(thought, (pieces) =>
    expectFile([`<think>${pieces.join('')}\n</think>\n${fenced(FILE)}`]),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

// Quadratic work on these would take hours, so the test would never end.
test('half a megabyte of any one opening is read to the end', () => {
  for (const unit of [
    '<html><script>\n',
    '<!DOCTYPE html><!--\n',
    '```html\n<p>',
    '\n<think>',
    '<html></html><!--',
    '`',
    ' ',
  ]) {
    const answer = `<think></think>${unit.repeat(500_000 / unit.length)}`;
    assert.ok(answer.includes(String(extract(answer).artifact ?? '')));
  }
});
