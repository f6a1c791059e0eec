import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOf, LOOP, page } from '../../../testing/pages.js';

const P5 = '<script src="https://cdn.jsdelivr.net/npm/p5@1.9.0/lib/p5.min.js"></script>';
const SPINNER = '<style>@keyframes spin { to { rotate: 1turn } } p { animation: spin 1s linear infinite }</style>';

function expectPoints(points, scripts, body?) {
  for (const script of scripts) {
    const html = page(script.replaceAll('RAF', 'requestAnimationFrame'), body);
    assert.equal(checkOf(html, 'syntax').points, 2, script);
    assert.equal(checkOf(html, 'loop').points, points, script);
  }
}

test('a frame request that leads back to itself is a loop', () => {
  expectPoints(2, [
    'function f() { RAF(f); } RAF(f);',
    '(function f() { window.RAF(f); })();',
    'RAF(function f() { RAF(f); });',
    'const f = (t) => { if (running) RAF((t) => f(t)); }; f(0);',
    'function a() { b(); } function b() { RAF(a); } a();',
    'class Sim { constructor() { this.f(); } f() { RAF(this.f.bind(this)); } } new Sim();',
    'class Sim { constructor() { this.g = this.f.bind(this); } f() { RAF(this.g); } } new Sim().f();',
    'class Sim { #f = () => RAF(this.#f); start() { this.#f(); } } new Sim().start();',
    'class A { constructor() { this.f(); } f() { RAF(() => this.f()); } } class B extends A {} new B();',
    'const app = { f() { RAF(() => app.f()); } }; app.f();',
    'function Sim() {} Sim.prototype.f = function () { var me = this; RAF(function () { me.f(); }); }; new Sim().f();',
    'const next = window.RAF || window.webkitRequestAnimationFrame; function f() { next(f); } f();',
    'const { RAF: next } = window; function f() { next(f); } f();',
    'function f() { RAF.call(window, f); } f();',
    '(function () { RAF(arguments.callee); })();',
    'class E extends HTMLElement { connectedCallback() { this.f(); } f() { RAF(() => this.f()); } }',
    'function later(job) { RAF(job); } function f() { later(f); } f();',
    'function make() { return function () { RAF(f); }; } const f = make(); f();',
    'const { start } = (() => { function f() { RAF(f); } return { start: f }; })(); start();',
    'const modes = { run() { RAF(modes.run); } }; modes[mode]();',
  ]);
});

test('a loop may be started by an event', () => {
  const loop = 'function f() { RAF(f); }';
  expectPoints(2, [
    `${loop} window.onload = f;`,
    `${loop} onload = () => f();`,
    `${loop} addEventListener("load", f);`,
  ]);
  expectPoints(2, [loop], '<button onclick="f()">Start</button>');
});

test('timers, awaited frames and the loops of libraries count', () => {
  expectPoints(2, [
    'function f() {} setInterval(f, 1000 / 60);',
    'window.setInterval(() => draw(), 16);',
    'function f() {} setInterval("f()", 16);',
    'function f() { setTimeout(f, 16); } f();',
    'function f() { setTimeout(() => RAF(f), 16); } f();',
    '(async () => { while (true) await new Promise(RAF); })();',
    'const sleep = (ms) => new Promise((done) => setTimeout(done, ms)); async function f() { await sleep(16); f(); } f();',
    'renderer.setAnimationLoop(() => draw());',
    'Matter.Runner.run(runner, engine);',
    'app.ticker.add(() => draw());',
    'dot.animate(frames, { duration: 900, iterations: Infinity });',
    'new p5((p) => { p.draw = () => p.circle(x, y, 5); });',
  ]);
  expectPoints(2, ['function setup() {} function draw() { if (over) noLoop(); }'], P5);
});

test('what is never started, or never comes round again, is no loop', () => {
  expectPoints(0, [
    'function f() { RAF(f); }',
    'function f() { RAF(f); } function init() { f(); }',
    'function f() { draw(); } RAF(f);',
    'function draw() {} function f() { RAF(draw); } f();',
    'function f() { RAF(f()); } f();',
    'function f() { if (false) RAF(f); } f();',
    'function f() { return; RAF(f); } f();',
    'function update() { RAF(update); } ball.update();',
    'class Sim { f() { RAF(() => this.f()); } } new Sim();',
    'function draw() {} addEventListener("resize", () => RAF(draw));',
    'function f() { button.addEventListener("click", () => RAF(f)); } f();',
    'function f() {} setTimeout(f, 16);',
    'function f() {} setInterval(f(), 16);',
    'setInterval(missing, 16);',
    'function start() { setInterval(() => draw(), 16); }',
    'setInterval(() => save(), 60000);',
    'setInterval(() => save(), 60 * 1000);',
    'function f() { if (!1) RAF(f); } f();',
    '(async () => { await new Promise(RAF); })();',
    'renderer.setAnimationLoop(null);',
    'function draw() {}',
    '// RAF(f)\nconst text = "function f() { RAF(f); } f();";',
  ]);
  expectPoints(0, ['function setup() { noLoop(); } function draw() {}'], P5);
});

test('an endless CSS or SVG animation is a loop', () => {
  for (const body of [SPINNER, '<svg><circle><animate attributeName="r" repeatCount="indefinite"/></circle></svg>']) {
    assert.equal(checkOf(`<!DOCTYPE html>${body}`, 'loop').points, 2, body);
  }
  for (const body of [SPINNER.replace(' infinite', ''), SPINNER.replace(/animation.*infinite/, '/* $& */')]) {
    assert.equal(checkOf(`<!DOCTYPE html>${body}`, 'loop').points, 0, body);
  }
});

test('a decoration does not stand in for a broken script', () => {
  assert.equal(checkOf(page('function f() { requestAnimationFrame(f); }', SPINNER), 'loop').points, 0);
  assert.equal(checkOf(page(`${LOOP} }`, SPINNER), 'loop').points, 0);
});
