import assert from 'node:assert/strict';
import { test } from 'node:test';
import { integrator } from '../../../../../controls/swing-up/integrator.js';
import check, { type State } from '../../../../../controls/swing-up/physics.js';
import { chainRates, type Params } from '../../../../../controls/swing-up/plant.js';
import { physicsTools } from '../../physics/tools.js';

const tools = physicsTools([11, 222, 3333, 44444]);
const { trials } = check({ ...tools, upTo: (_most, item) => [item], rule: (holds, broken) => assert(holds, broken) });

/** Gauss-Jordan elimination, on rows that end in their right-hand side. A mass matrix needs no pivoting. */
function solved(rows: number[][]): number[] {
  for (const [pivot, lead] of rows.entries()) {
    for (const row of rows.filter((other) => other !== lead)) {
      const factor = row[pivot] / lead[pivot];
      for (let column = pivot; column < row.length; column++) row[column] -= factor * lead[column];
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}

/** Lagrange's equations with the full mass matrix, in which no tension appears. */
function lagrangeRates({ gravity, cartMass, lengths, masses }: Params, motion: number[], force: number): number[] {
  const [angles, spins] = [motion.slice(2, 2 + lengths.length), motion.slice(2 + lengths.length)];
  const sum = (values: number[]): number => values.reduce((left, right) => left + right);
  const beyond = masses.map((_, link) => sum(masses.slice(link)));
  const withCart = angles.map((angle, link) => beyond[link] * lengths[link] * Math.cos(angle));
  const flung = angles.map((angle, link) => beyond[link] * lengths[link] * Math.sin(angle) * spins[link] ** 2);
  const linkRows = angles.map((angle, i) => {
    const inertia = lengths.map((length, j) => beyond[Math.max(i, j)] * lengths[i] * length);
    const whirl = sum(angles.map((other, j) => inertia[j] * Math.sin(angle - other) * spins[j] ** 2));
    const toppling = beyond[i] * gravity * lengths[i] * Math.sin(angle);
    return [withCart[i], ...angles.map((other, j) => inertia[j] * Math.cos(angle - other)), toppling - whirl];
  });
  const [cart, ...links] = solved([[cartMass + beyond[0], ...withCart, force + sum(flung)], ...linkRows]);
  return [motion[1], cart, ...spins, ...links];
}

function rungeKutta(params: Params, start: number[], force: number): number[] {
  const substeps = 200;
  const h = 0.01 / substeps;
  let motion = start;
  for (let done = 0; done < substeps; done++) {
    const from = motion;
    const ratesAfter = (span: number, rates: number[]): number[] =>
      lagrangeRates(
        params,
        from.map((value, entry) => value + span * rates[entry]),
        force,
      );
    const k1 = lagrangeRates(params, from, force);
    const k2 = ratesAfter(h / 2, k1);
    const k3 = ratesAfter(h / 2, k2);
    const k4 = ratesAfter(h, k3);
    motion = from.map((value, entry) => value + (h / 6) * (k1[entry] + 2 * k2[entry] + 2 * k3[entry] + k4[entry]));
  }
  return motion;
}

test("a step of the plant agrees with Lagrange's equations, far within the margin", (context) => {
  let worst = 0;
  for (const { params } of Object.values(trials)) {
    const each = (limit: number): number[] => params.lengths.map(() => tools.between(-limit, limit));
    const start = [1, -2, ...each(Math.PI), ...each(20)];
    const force = tools.between(-params.maxForce, params.maxForce);
    const next = integrator(chainRates(params), start.length, 1000)(start, force, 0.01);
    assert(next);
    worst = Math.max(worst, ...rungeKutta(params, start, force).map((value, entry) => Math.abs(value - next[entry])));
  }
  context.diagnostic(`largest gap ${worst}`);
  assert(worst < 1e-9);
});

test('a motion too fast to integrate is given up', () => {
  const advance = integrator(chainRates(trials['links-2'].params), 6, 1000);
  assert.equal(advance([0, 0, 1, 2, 1e200, -1e200], 0, 0.01), null);
});

test('a hanging chain scores 0, and false or forbidden states break a rule', () => {
  const { shape, judge } = trials['links-4'];
  const run = (changes: Partial<State>): State[] => [shape, ...new Array(1000).fill({ ...shape, ...changes })];
  assert.equal(judge(run({})).value, 0);
  assert.throws(() => judge(run({ angles: [0, 0, 0, 0] })), /replay/);
  assert.throws(() => judge(run({ angles: [0, 0, 0, 0], spins: [1e308, -1e308, 0, 0] })), /replay/);
  assert.throws(() => judge(run({ force: -61 })), /force/);
  assert.throws(() => judge(run({ x: 3.1 })), /rail/);
});
