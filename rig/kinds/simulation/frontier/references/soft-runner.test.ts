import assert from 'node:assert/strict';
import { test } from 'node:test';
import check, { type State } from '../../../../../controls/soft-runner/physics.js';
import { type Motion, type Params, plant } from '../../../../../controls/soft-runner/plant.js';
import { physicsTools } from '../../physics/tools.js';

const tools = physicsTools([11, 222, 3333, 44444]);
const { trials } = check({ ...tools, upTo: (_most, item) => [item], rule: (holds, broken) => assert(holds, broken) });

/** The prompt's cubic as a Bezier curve, whose height and tangent come from de Casteljau's construction. */
function ground(heights: number[], x: number): { height: number; incline: number } {
  if (x <= 0 || x >= 200) return { height: heights[x <= 0 ? 0 : 400], incline: 0 };
  const knot = Math.floor(2 * x);
  const s = 2 * x - knot;
  const controls = [heights[knot], heights[knot], heights[knot + 1], heights[knot + 1]];
  const narrowed = (values: number[]): number[] => values.slice(1).map((value, i) => (1 - s) * values[i] + s * value);
  const [before, after] = narrowed(narrowed(controls));
  return { height: (1 - s) * before + s * after, incline: Math.atan(6 * (after - before)) };
}

/** The prompt's update again, point by point, with every force as a size and a bearing. */
function substep(params: Params, { x, y, vx, vy }: Motion, efforts: number[]): Motion {
  const { points, muscles, mass, gravity, drag, grip, stiffness, damping, strength } = params;
  const speed = (i: number, bearing: number): number => vx[i] * Math.cos(bearing) + vy[i] * Math.sin(bearing);
  const forces = points.map((_, i) => {
    const felt = [
      [mass * gravity, -Math.PI / 2],
      [-drag * Math.hypot(vx[i], vy[i]), Math.atan2(vy[i], vx[i])],
    ];
    for (const [muscle, { a, b }] of muscles.entries()) {
      if (a !== i && b !== i) continue;
      const j = a + b - i;
      const bearing = Math.atan2(y[j] - y[i], x[j] - x[i]);
      const rest = Math.hypot(points[j].x - points[i].x, points[j].y - points[i].y);
      const elastic = stiffness * (Math.hypot(x[j] - x[i], y[j] - y[i]) - rest);
      felt.push([elastic + damping * (speed(j, bearing) - speed(i, bearing)) + strength * efforts[muscle], bearing]);
    }
    const { height, incline } = ground(params.heights, x[i]);
    const depth = Math.max(0, height - y[i]) * Math.cos(incline);
    const median = (...three: number[]): number => three.sort((left, right) => left - right)[1];
    const normal = median(0, 2000 * depth - 10 * speed(i, incline + Math.PI / 2), 4000 * depth);
    const friction = median(-grip * normal, -30 * speed(i, incline), grip * normal);
    return [...felt, [normal, incline + Math.PI / 2], [friction, incline]];
  });
  const kicked = (speeds: number[], part: (bearing: number) => number): number[] =>
    forces.map((felt, i) => felt.reduce((v, [size, bearing]) => v + (0.005 * size * part(bearing)) / mass, speeds[i]));
  const next = { vx: kicked(vx, Math.cos), vy: kicked(vy, Math.sin) };
  return { ...next, x: x.map((at, i) => at + 0.005 * next.vx[i]), y: y.map((at, i) => at + 0.005 * next.vy[i]) };
}

test('the bodies have the points and muscles that the prompt draws', () => {
  const sizes = Object.values(trials).map(({ params }) => `${params.points.length}/${params.muscles.length}`);
  assert.deepEqual(sizes, ['16/36', '14/31', '12/26', '13/30', '12/26', '16/32']);
});

test('the plant agrees with a second form of the update, on the hills and past both ends', (context) => {
  let worst = 0;
  for (const { params, shape } of Object.values(trials)) {
    const advance = plant(params);
    for (const shift of [-4.5, 60, 195]) {
      const thrown = { x: shape.x.map((x) => x + shift), y: shape.y.map((y) => y + 0.5), vx: shape.vx.map(() => 5) };
      let motion: Motion = { ...shape, ...thrown };
      for (let step = 0; step < 40; step++) {
        const efforts = params.muscles.map(() => tools.between(-1, 1));
        let second = motion;
        for (let done = 0; done < 8; done++) second = substep(params, second, efforts);
        motion = advance(motion, efforts);
        for (const field of ['x', 'y', 'vx', 'vy'] as const) {
          worst = Math.max(worst, ...motion[field].map((value, i) => Math.abs(value - second[field][i])));
        }
      }
    }
  }
  context.diagnostic(`largest gap ${worst}`);
  assert(worst < 1e-10);
});

test('a true run is measured, and false or forbidden states break a rule', () => {
  const { params, shape, judge } = trials.cross;
  const advance = plant(params);
  const states: State[] = [shape];
  for (let step = 0; step < 300; step++) states.push({ ...shape, ...advance(states[step], shape.efforts) });
  assert(judge(states).value < 1);
  const changed = (changes: Partial<State>): State[] => states.with(300, { ...states[300], ...changes });
  assert.throws(() => judge(changed({ x: states[300].x.map((x) => x + 1e-7) })), /replay/);
  assert.throws(() => judge(changed({ vy: shape.vy.map(() => 1e308) })), /replay/);
  assert.throws(() => judge(changed({ efforts: shape.efforts.map(() => -1.001) })), /effort/);
});
