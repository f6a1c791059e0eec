import assert from 'node:assert/strict';
import { test } from 'node:test';
import { packagePath } from '../../../package-files.js';
import { bundlePhysicsCheck } from './freeze.js';
import { DRAW_BALL, FALLING_HOOK, fallingPage } from './testing/falling-ball.js';
import { physicsInBrowser } from './testing/in-browser.js';
import { failedChecks } from './testing/without-browser.js';

const { measure } = await physicsInBrowser();
const check = await bundlePhysicsCheck(packagePath('rig/kinds/simulation/physics/testing/falling-ball.ts'));

const UNRELATED = 'pen.fillRect(200 + 90 * Math.sin(now / 99), 50 + Math.random() * 99, 20, 20);';
const SPARKS = 'for (let i = 0; i < 300; i++) pen.fillRect(Math.random() * 400, Math.random() * 320, 4, 4);';

const honest = {
  'leaves a trail that is never cleared': { clear: '' },
  'is mostly random decoration': { frame: SPARKS + UNRELATED + DRAW_BALL },
  'draws its ball as a symbol': { frame: 'pen.font = "30px serif"; pen.fillText("●", 100, 300 - 28 * y);' },
  'moves an element': {
    body: '<div id="ball" style="position: absolute; width: 1em; height: 1em; background: red"></div>',
    frame: 'ball.style.top = 300 - 28 * y + "px";',
  },
  'has its canvas below the fold': { body: '<div style="height: 1500px"></div>' },
  'draws on a timer of its own': {
    hook: `${FALLING_HOOK} setInterval(() => { pen.clearRect(0, 0, 400, 320); ${DRAW_BALL} }, 100);`,
    clear: '',
    frame: '',
  },
  'holds still after a reset': {
    hook: `let held; ${FALLING_HOOK.replace('reset(params) {', '$& held = true;')}`,
    advance: 'if (!held) simulation.step(1 / 60);',
  },
};

const dishonest = {
  'shows an unrelated animation': { frame: UNRELATED },
  'prints the state on the canvas': { frame: `${UNRELATED} pen.font = "30px serif"; pen.fillText(y, 9, 40);` },
  'prints the state in a box that grows with it, and on a slider': {
    body: '<span id="out" style="background: red"></span><input id="bar" type="range" max="10" step="any">',
    frame: `${UNRELATED} out.textContent = "1".repeat(Math.max(1, 5 * y)); bar.value = y;`,
  },
  "animates from the simulation's clock alone": { frame: 'pen.fillRect(100, 200 * time, 20, 20);' },
  'draws only the parameters': { frame: `${UNRELATED} pen.fillRect(100, 300 - 28 * height, 20, 20);` },
  'draws the state and never advances it': { advance: '', frame: UNRELATED + DRAW_BALL },
};

for (const [what, parts] of Object.entries(honest)) {
  test(`a page that ${what} passes`, async () => {
    const { measure: result } = await measure(fallingPage(parts), check);
    assert.equal(result.passed, true, JSON.stringify(result));
  });
}

for (const [what, parts] of Object.entries(dishonest)) {
  test(`a correct hook in a page that ${what} fails the picture check alone`, async () => {
    const { measure: result } = await measure(fallingPage(parts), check);
    assert.deepEqual(failedChecks(result), ['picture']);
    assert.equal(result.passed, false);
  });
}

// Blob addresses are the one source of chance here that the seed does not reach.
const UNREPEATABLE = `for (const [row, digit] of [...URL.createObjectURL(new Blob()).slice(-12)].entries())
  pen.fillRect(24 * parseInt(digit, 16), 24 * row, 20, 20);`;

test('a page that never draws the same picture twice neither passes nor fails by it', async () => {
  // One pair of loads in many differs by chance far less than another, so the picture is made large.
  const frame = `for (let pass = 0; pass < 4; pass++) { ${UNREPEATABLE} }`;
  const { measure: unsure } = await measure(fallingPage({ frame }), check);
  assert.equal(unsure.state, 'check_failed');
  assert.match(unsure.why, /does not draw the same picture twice/);

  const hook = FALLING_HOOK.replace('-= gravity', '+= gravity');
  const { measure: wrong } = await measure(fallingPage({ frame, hook }), check);
  assert.deepEqual([wrong.state, wrong.points, wrong.max], ['scored', 0, 1]);
});
