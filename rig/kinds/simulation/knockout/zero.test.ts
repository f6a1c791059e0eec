import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { zeroEachTerm } from './zero.js';

const GRAVITY = { name: 'gravity', aliases: [], exclude: [] };
const zeroed = (code) => zeroEachTerm(`<script>\n${code}</script>`, [GRAVITY])[0];
const run = (html) => runInNewContext(html.replace(/<\/?script>/g, ''));

for (const code of [
  'const gravity = 9.8; 1 + gravity',
  'const gravity = (2, 3) * 4; 1 + gravity',
  'const world = { gravity: 9.8 }; 1 + world.gravity',
  'const world = {}; world.gravity = { y: 9.8 }; 1 + world.gravity.y',
  'class World { gravity = 9.8 }; 1 + new World().gravity',
  'const fall = (gravity = 9.8) => 1 + gravity; fall()',
  'const make = (gravity) => ({ gravity }); 1 + make(9.8).gravity',
  'function gravityOn(mass) { return mass * 9.8 } 1 + gravityOn(2)',
  'const gravityOn = (mass) => ({ y: mass * 9.8 }); 1 + gravityOn(2).y',
  'let v = 1; const ball = { applyGravity() { v += 9.8 * v } }; ball.applyGravity(); v',
]) {
  test(`gravity is zero in: ${code}`, () => {
    assert.notEqual(run(code), 1);
    assert.equal(run(zeroed(code).html), 1);
    assert.deepEqual(zeroed(code).lines, [2]);
  });
}

test('an object that is only borrowed under the name is left as it is', () => {
  assert.equal(run(zeroed('const slider = { value: 5 }; const gravitySlider = slider; slider.value').html), 5);
});

test('a term that is only in a comment or a string has nothing to zero', () => {
  assert.deepEqual(zeroed('// gravity = 1\nconst a = "gravity = 2"').lines, []);
});
