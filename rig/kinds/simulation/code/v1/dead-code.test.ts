import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOf, page } from '../../testing/pages.js';

const isLoop = (script) =>
  checkOf(page(`function frame() { ${script.replace('AGAIN', 'requestAnimationFrame(frame)')} } frame();`), 'loop')
    .points > 0;

test('a frame request that can never run makes no loop', () => {
  const scripts = [
    'if (!1) AGAIN;',
    'if (true) step(); else AGAIN;',
    'x = 0 ? AGAIN : 1;',
    'while (false) AGAIN;',
    'for (; false; ) AGAIN;',
    'false && AGAIN;',
    'true || AGAIN;',
    'throw error; AGAIN;',
    'for (;;) { break; AGAIN; }',
    'for (;;) { continue; AGAIN; }',
  ];
  assert.deepEqual(scripts.filter(isLoop), []);
});

test('a frame request in the branch that does run makes a loop', () => {
  const scripts = [
    'if (!0) AGAIN;',
    'if (-1) AGAIN;',
    'if (false) step(); else AGAIN;',
    'if (wet) step(); else AGAIN;',
    'for (;;) AGAIN;',
    'true && AGAIN;',
    'false || AGAIN;',
    'wet && AGAIN;',
    'AGAIN; return;',
    'return next(); function next() { AGAIN; }',
  ];
  assert.deepEqual(scripts.filter(isLoop), scripts);
});
