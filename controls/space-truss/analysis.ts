import type { ChallengeTools } from 'keepbench';
import { factor, solve, type Triangle, zeros } from './cholesky.js';
import { AXES, dot, minus, type Params, size, type Truss, times, type Vector } from './truss.js';

type Rule = ChallengeTools['rule'];

interface Bar {
  /** Where each end's x lies among the displacements. Negative for a support. */
  ends: [number, number];
  area: number;
  length: number;
  direction: Vector;
  stiffness: number;
}

export interface Analysis {
  mass: number;
  /** For each case, the tension in each bar. */
  tensions: number[][];
}

const SLACK = 1e-6;
const [UNDER, OVER] = [1 - SLACK, 1 + SLACK];
const LEAST_EIGENVALUE = 1000;
const LEAST_LENGTH = 0.2;
const [LEAST_AREA, MOST_AREA] = [1e-5, 0.1];

function inBox(node: Vector, { min, max }: Params['box']): boolean {
  return AXES.every((axis) => {
    const slack = SLACK * (max[axis] - min[axis]);
    return node[axis] >= min[axis] - slack && node[axis] <= max[axis] + slack;
  });
}

function barsOf(truss: Truss, params: Params, rule: Rule): Bar[] {
  const joints = [...params.supports, ...params.points, ...truss.nodes];
  const pairs = new Set<string>();
  const place = (joint: number): number => 3 * (joint - params.supports.length);
  return truss.bars.flatMap(({ a, b, area }, number): Bar[] => {
    const [from, to] = [joints[a], joints[b]];
    rule(from !== undefined && to !== undefined, `Bar ${number} names no joint.`);
    if (from === undefined || to === undefined) return [];
    const pair = `${Math.min(a, b)} ${Math.max(a, b)}`;
    rule(!pairs.has(pair), `Bar ${number} joins the same joints as another.`);
    pairs.add(pair);
    const length = size(minus(to, from));
    rule(length >= LEAST_LENGTH * UNDER, `Bar ${number} is too short.`);
    rule(area >= LEAST_AREA * UNDER && area <= MOST_AREA * OVER, `Bar ${number} has an area out of range.`);
    const direction = times(minus(to, from), 1 / length);
    for (const { centre, radius } of params.obstacles) {
      const offset = minus(centre, from);
      const nearest = Math.max(0, Math.min(length, dot(offset, direction)));
      rule(size(minus(offset, times(direction, nearest))) >= radius * UNDER, `Bar ${number} enters an obstacle.`);
    }
    return [{ ends: [place(a), place(b)], area, length, direction, stiffness: (params.modulus * area) / length }];
  });
}

/** K + G, which is K itself where there are no tensions. */
function assemble(bars: Bar[], order: number, tensions: number[]): Triangle {
  const matrix = zeros(order);
  for (const [number, { ends, length, direction, stiffness }] of bars.entries()) {
    const sideways = (tensions[number] ?? 0) / length;
    const freedoms = ends
      .filter((end) => end >= 0)
      .flatMap((end) => AXES.map((axis) => ({ end, axis, place: end + axis })));
    for (const i of freedoms) {
      const row = matrix[i.place];
      for (const j of freedoms) {
        if (row === undefined || j.place > i.place) continue;
        const entry =
          (stiffness - sideways) * direction[i.axis] * direction[j.axis] + (i.axis === j.axis ? sideways : 0);
        row[j.place] = (row[j.place] ?? 0) + (i.end === j.end ? entry : -entry);
      }
    }
  }
  return matrix;
}

function tensionsOf(bars: Bar[], displacements: Float64Array): number[] {
  const at = (end: number): Vector =>
    end < 0 ? [0, 0, 0] : [displacements[end] ?? 0, displacements[end + 1] ?? 0, displacements[end + 2] ?? 0];
  return bars.map(({ ends, direction, stiffness }) => stiffness * dot(direction, minus(at(ends[1]), at(ends[0]))));
}

/** The direct stiffness method, with every rule of the prompt. */
export function analyse(truss: Truss, params: Params, rule: Rule): Analysis {
  for (const [number, node] of truss.nodes.entries())
    rule(inBox(node, params.box), `Node ${number} is outside the box.`);
  const bars = barsOf(truss, params, rule);
  const order = 3 * (params.points.length + truss.nodes.length);
  const isStable = (matrix: Triangle): boolean => factor(matrix, LEAST_EIGENVALUE * UNDER) !== null;

  const stiffness = assemble(bars, order, []);
  rule(isStable(stiffness), 'The truss is not rigid: K has an eigenvalue below 1000 N/m.');
  const lower = factor(stiffness, 0) ?? [];
  const tensions = params.cases.map((forces, loadCase) => {
    const found = tensionsOf(bars, solve(lower, forces.flat()));
    for (const [number, { area, length }] of bars.entries()) {
      const tension = found[number] ?? 0;
      const buckling = params.modulus * params.shape * ((Math.PI * area) / length) ** 2;
      rule(Math.abs(tension) <= params.yieldStress * area * OVER, `Bar ${number} yields in case ${loadCase}.`);
      rule(-tension <= buckling * OVER, `Bar ${number} buckles in case ${loadCase}.`);
    }
    rule(
      isStable(assemble(bars, order, found)),
      `The truss is unstable in case ${loadCase}: K + G has an eigenvalue below 1000 N/m.`,
    );
    return found;
  });
  const volume = bars.reduce((sum, { area, length }) => sum + area * length, 0);
  return { mass: params.density * volume + params.jointMass * truss.nodes.length, tensions };
}
