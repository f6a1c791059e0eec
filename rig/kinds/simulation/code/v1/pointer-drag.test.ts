import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOf, page } from '../../testing/pages.js';

const earnsPoints = (script) => checkOf(page(script), 'drag').points > 0;

test('any one sign of the pointer is enough to set a drag aside', () => {
  const scripts = [
    'dragStart = a * b;',
    'onDrag = a * b;',
    'let drag = true;',
    'drag = mouseX * 2;',
    'function f(e) { place(e.offsetX); drag = a * b; }',
    'function f(e) { place(e.clientX); drag = a * b; }',
    'addEventListener("mousemove", () => { drag = a * b; });',
    'onpointermove = move; function move() { drag = a * b; }',
  ];
  assert.deepEqual(scripts.filter(earnsPoints), []);
});

test("a fluid's drag counts even beside the pointer", () => {
  const scripts = [
    'dragForceLast = a * b;',
    'onmousemove = () => { drag = -(k * body.vx); };',
    'onmousemove = () => { vx *= drag; drag = a; };',
    'function f(box) { place(box.offsetX); drag = a * b; }',
    'addEventListener("resize", () => { drag = a * b; });',
  ];
  assert.deepEqual(scripts.filter(earnsPoints), scripts);
});
