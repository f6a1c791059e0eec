import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { soundSpeed } from '../../../../../controls/shock-tube/gas.js';
import { list, polynomialThrough, sum } from '../../../../../controls/shock-tube/numerics.js';
import { drawTube, SCENES } from '../../../../../controls/shock-tube/scenes.js';
import type { Params } from '../../../../../controls/shock-tube/tube.js';
import { physicsTools } from '../../physics/tools.js';

const toolsFor = (seed: number) => physicsTools([7919 * seed, 104_729, 1_299_709, 15_485_863 * seed]);

interface Solver {
  reset(params: Params): void;
  step(dt: number): void;
  state(): { masses: number[] };
}

/**
 * The best page's solver, with no budget and set finer. It shares no code with the check, and knows nothing of the flows
 * from which the uneven gas was built: it advances the given polynomials with spectral elements.
 */
function spectralSolver(courant: number): Solver {
  const page = readFileSync(new URL('../../../../../controls/shock-tube/samples/best.html', import.meta.url), 'utf8');
  const solver = page.slice(page.indexOf("'use strict'"), page.indexOf('// ---------- The picture'));
  const finer = solver.replace(/TAIL = [^;]*;/, `TAIL = 1e-14, COURANT = ${courant}, PACE = 0.02;`);
  assert.notEqual(finer, solver);
  const run = new Function('performance', 'demo', 'remember', `${finer}; return { reset, step, state };`);
  return run({ now: () => 0 }, null, () => {});
}

function assertWithin(values: number[], low: number, high: number, what: string): void {
  for (const value of values) assert.ok(value >= low && value <= high, `${what} is ${value}`);
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(`shock-tube, ${name}: spectral elements agree with the exact masses`, (context) => {
    const tube = drawTube(scene, toolsFor(1));
    const solver = spectralSolver(name === 'graded' ? 0.8 : 1.5);
    solver.reset(tube.params);
    const errors = list(10, (step) => {
      solver.step(tube.duration / 10);
      const { masses } = solver.state();
      const exact = tube.masses(((step + 1) * tube.duration) / 10, 200);
      return sum(exact.map((mass, cell) => Math.abs(mass - masses[cell]))) / sum(exact);
    });
    context.diagnostic(`largest difference ${Math.max(...errors)}`);
    assertWithin(errors, 0, 3e-13, 'the difference');
  });

  test(`shock-tube, ${name}: the given polynomials are the uneven gas, to the last digits`, () => {
    const { left, right } = drawTube(scene, toolsFor(2)).parts.blast;
    for (const flank of [left, right]) {
      const densityAt = (share: number) => flank.gasAt(share * flank.end).density;
      const given = list(33, (index) => densityAt((1 - Math.cos((Math.PI * index) / 32)) / 2));
      const polynomial = polynomialThrough(0, 1, given);
      const misfits = list(50, (index) => Math.abs(polynomial((index + 0.5) / 50) - densityAt((index + 0.5) / 50)));
      assertWithin([sum(misfits) / 50 / Math.max(...given)], 0, 2e-14, 'the misfit');
    }
  });

  test(`shock-tube, ${name}: the tubes keep within the prompt's limits`, () => {
    for (const seed of list(8, (index) => index + 3)) {
      const { params, duration, parts } = drawTube(scene, toolsFor(seed));
      const { gamma, pieces, leftPiston, rightPiston } = params;
      const across = list(11, (index) => (duration * index) / 10).flatMap((time) => [
        parts.blast.left.acrossShock(time),
        parts.blast.right.acrossShock(time),
      ]);
      for (const [ahead, behind] of across) assert.ok(behind.pressure > ahead.pressure);
      const gases = [...across.flat(), ...(parts.tracked?.gases ?? [])];
      const densities = [...gases.map((gas) => gas.density), ...pieces.flatMap((piece) => piece.density)];
      const pressures = gases.map((gas) => gas.pressure);
      const speeds = gases.map((gas) => Math.abs(gas.velocity) + soundSpeed(gamma, gas));
      const widths = pieces.map(({ from, to }) => to - from);
      const lengths = [sum(widths), sum(widths) + duration * (rightPiston - leftPiston)];
      assertWithin([gamma], 1.2, 2, 'gamma');
      assertWithin([pieces.length], 2, 8, 'the number of pieces');
      assertWithin(widths, 0.02, 4, "a piece's length");
      assertWithin(lengths, 0.3, 4, "the tube's length");
      assertWithin(densities, 0.02, 100, 'a density');
      assertWithin(pressures, 0.01, 200, 'a pressure');
      assertWithin(speeds, 0, 10, 'a speed');
      assertWithin([duration], 0.15, Math.min(1, (3 * Math.min(...lengths)) / Math.max(...speeds)), 'the duration');
      if (parts.tracked) assertWithin([parts.tracked.meetings.length], 8, 60, 'the number of meetings');
    }
  });
}
