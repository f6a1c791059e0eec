import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';
import { checkOf, page } from '../../testing/pages.js';

const DECLARATIONS = [
  'var a;',
  'let a;',
  'function a() {}',
  'class a {}',
  'const [, a] = [];',
  'const [a = 1] = [];',
  'const [...a] = [];',
  'const { b: a } = {};',
  'const { a: b } = {};',
  'const { ...a } = {};',
  '{ let a; }',
];

function engineAccepts(scripts) {
  const context = createContext();
  try {
    for (const script of scripts) runInContext(script, context);
    return true;
  } catch {
    return false;
  }
}

test('two scripts clash over a name just where they do in a JavaScript engine', () => {
  for (const first of DECLARATIONS) {
    for (const second of DECLARATIONS) {
      const { points } = checkOf(page(second, `<script>${first}</script>`), 'syntax');
      assert.equal(points, engineAccepts([first, second]) ? 2 : 0, `${first} then ${second}`);
    }
  }
});

test("the window's own names cannot be declared with let, except in a module", () => {
  for (const name of ['window', 'document', 'location', 'top']) {
    assert.equal(checkOf(page(`let ${name};`), 'syntax').points, 0, name);
    assert.equal(checkOf(page(`var ${name};`), 'syntax').points, 2, name);
    assert.equal(checkOf(`<script type="module">let ${name};</script>`, 'syntax').points, 2, name);
  }
});
