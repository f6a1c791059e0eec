import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Lens, Params, Surface } from '../../../../../controls/camera-lens/lens.js';
import check from '../../../../../controls/camera-lens/physics.js';
import { blurOf } from '../../../../../controls/camera-lens/trace.js';
import { physicsTools } from '../../physics/tools.js';

class Broken extends Error {}
function rule(holds: boolean, broken: string): void {
  if (!holds) throw new Broken(broken);
}

const scenes = (seed: number): Params[] =>
  Object.values(check({ ...physicsTools([seed, 22, 333, 4444]), upTo: (_, item) => [item], rule }).trials).map(
    ({ params }) => params,
  );

/** Finds each crossing by bisection on the prompt's sag, and bends the ray by angles rather than by vectors. */
function land(lens: Lens, params: Params, angle: number, start: [number, number], colour: number): [number, number] {
  let [x, y, z] = [...start, lens.pupil];
  let [u, v, w] = [0, Math.sin(angle), Math.cos(angle)];
  const refract = ({ z: vertex, curvature: c }: Surface, ratio: number): void => {
    const sag = (a: number, b: number): number =>
      vertex + (c * (a * a + b * b)) / (1 + Math.sqrt(1 - c * c * (a * a + b * b)));
    let [low, high] = [vertex - 15, vertex + 15];
    for (let halving = 0; halving < 55; halving++) {
      const middle = (low + high) / 2;
      if (middle < sag(x + ((middle - z) * u) / w, y + ((middle - z) * v) / w)) low = middle;
      else high = middle;
    }
    [x, y, z] = [x + ((low - z) * u) / w, y + ((low - z) * v) / w, low];
    const slope = (dx: number, dy: number): number => (sag(x + dx, y + dy) - sag(x - dx, y - dy)) / 2e-3;
    const [sx, sy] = [slope(1e-3, 0), slope(0, 1e-3)];
    const size = Math.hypot(sx, sy, 1);
    const [nx, ny, nz] = [-sx / size, -sy / size, 1 / size];
    const before = Math.atan2(Math.hypot(v * nz - w * ny, w * nx - u * nz, u * ny - v * nx), u * nx + v * ny + w * nz);
    const after = Math.asin(ratio * Math.sin(before));
    const [kept, added] = [Math.sin(after) / Math.sin(before), Math.sin(before - after) / Math.sin(before)];
    [u, v, w] = [kept * u + added * nx, kept * v + added * ny, kept * w + added * nz];
  };
  for (const { glass, front, back } of lens.elements) {
    const index = params.glasses[glass]?.index[colour] ?? 1;
    refract(front, 1 / index);
    refract(back, index);
  }
  return [x - (z * u) / w, y - (z * v) / w];
}

function secondBlur(lens: Lens, params: Params): number {
  const weights = [0.2205, 0.3882, 0.3288, 0.0625];
  let total = 0;
  for (const { angle, height } of params.fields) {
    let [mean, square] = [0, 0];
    for (const [ring, radius] of [0.2976, 0.6399, 0.8875, 1].entries()) {
      for (let ray = 0; ray < 36; ray++) {
        const [reach, turn] = [(radius * params.aperture) / 2, (ray * Math.PI) / 6];
        const [x, y] = land(
          lens,
          params,
          angle,
          [reach * Math.cos(turn), reach * Math.sin(turn)],
          Math.floor(ray / 12),
        );
        mean += ((weights[ring] ?? 0) / 36) * y;
        square += ((weights[ring] ?? 0) / 36) * (x * x + y * y);
      }
    }
    total += square - mean ** 2 + ((mean - height) / 20) ** 2;
  }
  return Math.sqrt(total / 5);
}

const [normal] = scenes(1) as [Params];
const element = (glass: number, z: number, thickness: number, front: number, back: number): Lens['elements'][0] => ({
  glass,
  front: { z, curvature: front },
  back: { z: z + thickness, curvature: back },
});

test('a second tracer finds the same blur', (t) => {
  const { between } = physicsTools([5, 6, 7, 8]);
  let worst = 0;
  for (let round = 0; round < 10; round++) {
    const elements = [0, 1, 2, 3, 4].map((i) =>
      element(round + i, -80 + 12 * i, 6, between(-0.002, 0.007), between(-0.007, 0.002)),
    );
    const lens = { pupil: between(-75, -55), elements };
    const [first, second] = [blurOf(lens, { ...normal, maxRadius: 50 }, rule), secondBlur(lens, normal)];
    worst = Math.max(worst, Math.abs(first / second - 1));
  }
  t.diagnostic(`relative difference ${worst}`);
  assert.ok(worst < 1e-8);
});

test("a narrow beam comes to a focus where the thick lens's formula says", () => {
  const [index, thickness, front, back] = [1.6, 8, 0.02, -0.01];
  const power = (index - 1) * (front - back + ((index - 1) * thickness * front * back) / index);
  const focus = (1 - ((index - 1) * thickness * front) / index) / power;
  const glasses: Params['glasses'] = [{ price: 1, index: [index, index, index] }];
  const params = { ...normal, aperture: 0.02, fields: [{ angle: 0, height: 0 }], glasses };
  const blurAt = (distance: number): number =>
    blurOf({ pupil: -60, elements: [element(0, -distance - thickness, thickness, front, back)] }, params, rule);
  assert.ok(blurAt(focus) < 1e-8);
  // 1 mm out of focus, the spot is an even disc.
  assert.ok(Math.abs(blurAt(focus + 1) / (0.01 * power * Math.SQRT1_2) - 1) < 1e-3);
});

test('each rule refuses a lens that breaks it', () => {
  const plate = element(0, -60, 5, 0, 0);
  const refuses = (elements: Lens['elements'], why: RegExp, pupil = -60): void =>
    assert.throws(
      () => blurOf({ pupil, elements }, normal, rule),
      (error) => error instanceof Broken && why.test(error.message),
    );
  refuses([], /elements/);
  refuses([plate], /pupil/, 1);
  for (const glass of [-1, 0.5, 24, 1e300]) refuses([{ ...plate, glass }], /names no glass/);
  refuses(new Array(8).fill({ ...plate, glass: normal.glasses.findIndex(({ price }) => price === 8) }), /funds/);
  refuses([element(0, -60, 5, 0.03, 0)], /Too little glass/);
  refuses([plate, plate], /Too little air/);
  refuses([element(0, -140, 5, 0, 0)], /too long/);
  refuses([element(0, -22, 5, 0, 0)], /too near/);
  refuses([element(0, -120, 5, 0, 0)], /maxRadius/, 0);
  refuses([element(0, -60, 10, 2.9 / normal.aperture, 0)], /normal is over/);
  refuses([element(0, -60, 20, 0, -0.04)], /side of the air/);
  for (const huge of [1, -1e9, 1e308]) refuses([element(0, -60, 5, huge, huge)], /misses/);
  refuses([element(0, 1e308, 1, 0, 0)], /./);
});

test("every scene lies within the prompt's ranges", () => {
  const within = (value: number, low: number, high: number): void =>
    assert.ok(value >= low && value <= high, `${value}`);
  for (let seed = 1; seed <= 50; seed++) {
    for (const params of scenes(seed)) {
      within(params.focalLength, 18, 220);
      within(params.focalLength / params.aperture, 0.9, 4);
      within(params.fields[4]?.angle ?? 0, 0.08, 0.85);
      within(params.length, 45, 220);
      within(params.clearance, 5, 45);
      within(params.maxRadius, 15, 60);
      within(params.minGlass, 1, 3);
      within(params.funds / params.maxElements, 2, 3);
      for (const { index } of params.glasses) {
        within(index[1], 1.43, 2.02);
        within((index[1] - 1) / (index[0] - index[2]), 17, 97);
      }
    }
  }
});
