import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkOf, page } from '../../../testing/pages.js';

function expectPoints(term, points, scripts) {
  for (const script of scripts) {
    assert.equal(checkOf(page(script), 'syntax').points, 2, script);
    assert.equal(checkOf(page(script), term).points, points, script);
  }
}

test('a term earns 2 when it is given a computed value', () => {
  expectPoints('buoyancy', 2, [
    'const buoyancy = rho * volume;',
    'let buoyancy; buoyancy = wet ? rho * volume : 0;',
    'body.buoyancy += push;',
    'body["buoyancy"] = rho * volume;',
    'const forces = { buoyancy: rho * volume };',
    'const forces = { "buoyancy": rho * volume };',
    'class Body { #buoyancy = Math.max(0, depth); }',
    'buoyancy.y = -weight;',
    'const [weight, buoyancy] = [0, rho * volume];',
    'function forces() { return [rho * volume]; } const [buoyancy] = forces();',
    'const up = rho * volume; state.buoyancy = up;',
    'buoyancy[i] = rho * volume;',
    'const buoyancy = { x: 0, y: rho * volume };',
    'const buoyancy = createVector(0, 0).add(up).mult(volume);',
    'function push(v) { return rho * v; } const buoyancy = push(volume);',
    'const buoyancy = cells.reduce((sum, cell) => sum + cell, 0);',
  ]);
});

test('a term earns 2 when it is computed with', () => {
  expectPoints('gravity', 2, [
    'vy += gravity;',
    'vy -= settings?.gravity * dt;',
    'vy = vy + -gravity.y;',
    'y = Math.sqrt(gravity);',
    'vy += (falling ? gravity : 0) * dt;',
    'vy += gravityAt(y) * dt;',
    'vy += Number(gravitySlider.value);',
    'velocity.addScaledVector(gravity, dt);',
    'velocity.add(gravity);',
    'Body.applyForce(ball, at, { x: 0, y: -gravity });',
    'velocity.add(new Vector(0, gravity));',
    'const pull = settings.gravity; vy += pull;',
    'const { gravity: pull } = settings; vy += pull;',
    'function fall(pull) { vy += pull; } fall(GRAVITY);',
    'function applyGravity(ball) { ball.vy += 9.81; }',
    'class World { applyGravity() { balls.forEach((ball) => { ball.vy += 1; }); } }',
  ]);
});

test('a term that is only named earns 1', () => {
  expectPoints('buoyancy', 1, [
    'const buoyancy = 0;',
    'const buoyancy = -9.81;',
    'const buoyancy = 0 * 1 + Math.sqrt(4);',
    'let buoyancy; console.log(buoyancy);',
    'const buoyancy = other;',
    'const [weight, buoyancy] = [m * k, 0];',
    'count = [buoyancy].length - 1;',
    'if (buoyancy > 0) go();',
    'const buoyancy = table[i + 1];',
    'label.textContent = "Up: " + buoyancy + " N";',
    'label.textContent += buoyancy;',
    'text = buoyancy.toFixed(2) + unit;',
    'buoyancyLabel.textContent = a * b;',
    'buoyancyBar.style.width = a * b;',
    'const buoyancy = parseFloat(slider.value);',
    'const $ = (id) => document.getElementById(id); const buoyancy = $("a" + n);',
    'function buoyancy() {}',
    'function buoyancy() { for (let i = 0; i < 3; i++) go(i); }',
    'function drawBuoyancyArrow() { ctx.lineTo(x, y - 10); }',
    'scene.add(buoyancyArrow);',
    'x = table[buoyancy] * 2;',
  ]);
});

test('comments, strings, page text and scripts that do not run earn nothing', () => {
  const code = 'buoyancy = a * b';
  expectPoints('buoyancy', 0, [`// ${code}`, `/* ${code} */`, `x = "${code}"`, `x = \`${code}\``, `x = /${code}/`]);
  for (const body of [
    `<p id="buoyancy">${code}</p><!-- <script>${code}</script> -->`,
    `<script type="x-shader/x-fragment">${code}</script>`,
    '<script type="application/json">{ "buoyancy": 1 }</script>',
    `<script src="a.js">${code}</script>`,
    `<script nomodule>${code}</script>`,
    `<template><script>${code}</script></template>`,
    `<noscript><script>${code}</script></noscript>`,
    `<textarea><script>${code}</script></textarea>`,
    `<script>${code}; }</script>`,
  ]) {
    assert.equal(checkOf(page('go();', body), 'buoyancy').points, 0, body);
  }
});

test('modules, handlers, SVG scripts and the holes of templates are code', () => {
  for (const body of [
    '<script type="module">import x from "x"; await x; buoyancy = a * b;</script>',
    '<script type=" TEXT/JavaScript ">buoyancy = a * b;</script>',
    '<input oninput="buoyancy = this.value * 2; return false">',
    '<video ontimeupdate="buoyancy = a * b"></video>',
    '<svg><script><![CDATA[ if (a < b) buoyancy = a * b; ]]></script></svg>',
    '<script>x = `${buoyancy * 2}`;</script>',
  ]) {
    assert.equal(checkOf(page('go();', body), 'buoyancy').points, 2, body);
  }
});

test('a term is matched by whole words in any naming convention', () => {
  const assigned = (names) => names.map((name) => `${name} = a * b;`);
  expectPoints(
    'buoyancy',
    2,
    assigned(['netBuoyancyY', 'MAX_BUOYANCY', 'buoyancy2', 'F_b', 'Fb', 'lifts', 'Fbuoyancy']),
  );
  expectPoints('buoyancy', 2, assigned(['buoyancyforce', 'calcbuoyancy', 'LIFTCOEFF']));
  expectPoints('groundwater', 2, assigned(['groundwaterlevel']));
  expectPoints('buoyancy', 0, assigned(['fbo', 'lifted', 'forklift', 'skiLiftSpeed', 'selfBias']));
  expectPoints('groundwater', 2, assigned(['groundWaterY', 'GROUND_WATER', 'waterTable', 'watertable']));
  expectPoints('groundwater', 0, assigned(['ground', 'water', 'backgroundWater']));
  expectPoints('collisions', 2, assigned(['collisionDepth', 'wallCollisions']));
  expectPoints('gravity', 2, assigned(['gravities']));
});

test('dragging with the mouse is not drag', () => {
  expectPoints('drag', 0, [
    'let isDragging = false, dragStartX = a - b, draggedBody = a + b, dragon = a * b;',
    'dragOffset.x = x - body.x;',
    'let dragX = 0; canvas.onmousemove = (event) => { dragX = event.clientX - left; }; x = dragX * 2;',
    'let drag = null; addEventListener("pointerdown", () => { drag = { dx: x - body.x }; }); y = drag.dx + 1;',
    'function drag(at) { body.x = at.x - left; } canvas.addEventListener("mousemove", drag);',
    'let drag = false; drag = true;',
    'let dragY = 0; function press(at) { dragY = at.y - body.y; } canvas.onmousedown = (e) => press(toWorld(e));',
    'let dragGrabY = 0; y = at - dragGrabY;',
  ]);
  expectPoints('drag', 2, [
    'let isDragging = false; const drag = -k * v;',
    'const dragX = -k * vx;',
    'const dragforce = k * u;',
    'const dragOnBody = k * u;',
    'const drag = mouseDown ? 0 : k * v;',
    'let drag = 0; slider.onpointerup = () => { drag = slider.value; }; ball.vx *= drag;',
    'const DRAG = 0.99; vx *= DRAG;',
    'function step() { const dragForce = k * v; body.x = mouseX; }',
    'let drag = null; onmousedown = (e) => { drag = e.clientX; }; function step() { const drag = k * v; }',
  ]);
});

test('a single letter counts only where it is a quantity', () => {
  expectPoints('gravity', 2, ['vy += g * dt;', 'for (const b of balls) { const r = b.r; b.vy += world.g; }']);
  expectPoints('gravity', 1, ['const g = 9.81;']);
  expectPoints('gravity', 0, [
    'gX = a * b;',
    'const g = new Group(); g.rotation.y += 1;',
    'const r = x * 255, g = y * 255, b = z * 255;',
    'fill = `rgb(${c.r * k}, ${c.g * k}, ${c.b * k})`;',
    'shade = color.g * 2;',
  ]);
  expectPoints('restitution', 0, ['onclick = (e) => { x = e.clientX - left; };', 'try { go(); } catch (e) {}']);
  expectPoints('restitution', 2, ['onclick = (e) => go(e.clientX); function hit(e) { vy *= -e; }']);
});

test('the evidence is the lines that earned the points, with any line ending', () => {
  const html = page('let buoyancy = 0;\nbuoyancy = rho * volume;');
  for (const ending of ['\n', '\r\n', '\r']) {
    const { evidence } = checkOf(html.replaceAll('\n', ending), 'buoyancy');
    assert.deepEqual(evidence, [{ line: 7, text: 'buoyancy = rho * volume;' }]);
  }
});

test('evidence from a very long line is the part around the term', () => {
  const [evidence] = checkOf(page(`${'go("🌊");'.repeat(500)}buoyancy = a * b;`), 'buoyancy').evidence;
  assert.match(evidence.text, /buoyancy = a \* b/);
  assert.ok(evidence.text.length <= 160 && evidence.text.isWellFormed());
});
