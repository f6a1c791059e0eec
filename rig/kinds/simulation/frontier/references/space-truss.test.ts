import assert from 'node:assert/strict';
import { test } from 'node:test';
import { analyse } from '../../../../../controls/space-truss/analysis.js';
import check from '../../../../../controls/space-truss/physics.js';
import {
  AXES,
  dot,
  minus,
  type Params,
  size,
  type Truss,
  times,
  type Vector,
} from '../../../../../controls/space-truss/truss.js';
import { physicsTools } from '../../physics/tools.js';

class Broken extends Error {}
function rule(holds: boolean, broken: string): void {
  if (!holds) throw new Broken(broken);
}
function refuses(truss: Truss, params: Params, why: RegExp): void {
  assert.throws(
    () => analyse(truss, params, rule),
    (error) => error instanceof Broken && why.test(error.message),
  );
}

/** A 5 m post, whose top is held sideways by two ties 4 m long. */
// biome-ignore format: a table
const post = (load: number): Params => ({
  modulus: 2e11, density: 7800, yieldStress: 3e8, shape: 0.5, jointMass: 2,
  box: { min: [-5, -5, 0], max: [5, 5, 6] },
  supports: [[0, 0, 0], [4, 0, 5], [0, 4, 5]],
  points: [[0, 0, 5]],
  cases: [[[0, 0, -load]]],
  obstacles: [],
});
const propped = (area: number, tie: number): Truss => ({
  nodes: [],
  bars: [area, tie, tie].map((section, support) => ({ a: support, b: 3, area: section })),
});

/** Lets the joints move, with inertia and drag, until the bars' pulls balance the loads. No matrix is formed. */
function relaxedTensions(truss: Truss, params: Params, forces: Vector[]): number[] {
  const joints = [...params.supports, ...params.points, ...truss.nodes].map((at, number) => ({
    at,
    load: forces[number - params.supports.length] ?? ([0, 0, 0] as Vector),
    moved: [0, 0, 0] as Vector,
    speed: [0, 0, 0] as Vector,
    inertia: number < params.supports.length ? Number.POSITIVE_INFINITY : 2e9,
  }));
  let tensions: number[] = [];
  for (let tick = 0; tick < 4000; tick++) {
    tensions = truss.bars.map(({ a, b, area }) => {
      const [from, to] = [joints[a], joints[b]];
      assert.ok(from && to);
      const span = minus(to.at, from.at);
      const tension = (params.modulus * area * dot(span, minus(to.moved, from.moved))) / dot(span, span);
      from.speed = minus(from.speed, times(span, -tension / size(span) / from.inertia));
      to.speed = minus(to.speed, times(span, tension / size(span) / to.inertia));
      return tension;
    });
    for (const { load, moved, speed, inertia } of joints) {
      for (const axis of AXES) {
        speed[axis] = 0.97 * (speed[axis] + load[axis] / inertia);
        moved[axis] += speed[axis];
      }
    }
  }
  return tensions;
}

test('dynamic relaxation finds the same tensions in redundant trusses', (t) => {
  const { between } = physicsTools([5, 6, 7, 8]);
  const anywhere = (): Vector => [between(-4, 4), between(-4, 4), between(1, 6)];
  let worst = 0;
  for (let round = 0; round < 4; round++) {
    const forces = [times(anywhere(), 1e3), times(anywhere(), -1e3)];
    const params = { ...post(0), points: [anywhere(), anywhere()], cases: [forces] };
    const truss: Truss = { nodes: [anywhere(), anywhere(), anywhere(), anywhere()], bars: [] };
    for (let a = 3; a < 9; a++) for (let b = 0; b < a; b++) truss.bars.push({ a, b, area: between(2e-3, 6e-3) });
    const [found = []] = analyse(truss, params, rule).tensions;
    for (const [bar, tension] of relaxedTensions(truss, params, forces).entries()) {
      worst = Math.max(worst, Math.abs(tension - (found[bar] ?? 0)) / Math.max(...found));
    }
  }
  t.diagnostic(`relative difference ${worst}`);
  assert.ok(worst < 1e-8);
});

test('a propped post yields, buckles and topples at the loads of the closed forms', () => {
  const limits: [Truss, number, RegExp][] = [
    [propped(1e-3, 1e-3), -3e8 * 1e-3, /yields/],
    [propped(1e-3, 1e-3), (Math.PI ** 2 * 2e11 * 0.5 * 1e-6) / 25, /buckles/],
    [propped(0.05, 1e-5), 5 * ((2e11 * 1e-5) / 4 - 1000), /unstable/],
  ];
  for (const [truss, load, why] of limits) {
    analyse(truss, post(load), rule);
    refuses(truss, post(load * 1.00001), why);
  }
  assert.ok(Math.abs(analyse(propped(1e-3, 1e-4), post(1), rule).mass - 7800 * (5e-3 + 8e-4)) < 1e-9);
});

test('each rule refuses a truss that breaks it', () => {
  const sound = propped(1e-3, 1e-3);
  const withBar = (a: number, b: number, area = 1e-3): Truss => ({ ...sound, bars: [...sound.bars, { a, b, area }] });
  for (const joint of [-1, 0.5, 4, 1e300]) refuses(withBar(0, joint), post(1), /names no joint/);
  for (const area of [-1, 9e-6, 0.11, 1e308]) refuses(withBar(0, 1, area), post(1), /area/);
  refuses(withBar(3, 0), post(1), /same joints/);
  refuses(withBar(3, 3), post(1), /too short/);
  refuses({ ...sound, nodes: [[1e308, 0, 0]] }, post(1), /box/);
  refuses({ ...sound, nodes: [[1, 1, 1]] }, post(1), /not rigid/);
  refuses({ nodes: [], bars: [] }, post(1), /not rigid/);
  refuses(sound, { ...post(1), obstacles: [{ centre: [0.9, 0, 2], radius: 1 }] }, /obstacle/);
});

test("every scene lies within the prompt's ranges", () => {
  const within = (value: number, low: number, high: number): void =>
    assert.ok(value >= low && value <= high, `${value}`);
  for (let seed = 1; seed <= 200; seed++) {
    const { trials } = check({ ...physicsTools([seed, 22, 333, 4444]), upTo: (_, item) => [item], rule });
    for (const { params } of Object.values(trials)) {
      within(params.yieldStress, 2e8, 4e8);
      within(params.shape, 0.3, 1);
      within(params.jointMass, 1, 8);
      for (const force of params.cases.flat()) within(size(force), 0, 3e5);
      for (const joint of [...params.supports, ...params.points]) {
        for (const axis of AXES) within(joint[axis], params.box.min[axis], params.box.max[axis]);
        for (const { centre, radius } of params.obstacles) within(size(minus(joint, centre)) - radius, 0.3, 100);
      }
    }
  }
});
