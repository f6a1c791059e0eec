import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { BODIES, type Body, type Point } from './bodies.js';
import { DT, type Motion, type Params, plant } from './plant.js';

export interface State extends Motion {
  efforts: number[];
}

const STEPS = 300;
const MARGIN = 1e-8;
const KNOTS = 401;
const LEVEL_KNOTS = 13;
/** Every stretch of ground has the same rises in its own order, so that no seed's course is much easier. */
const RISES = [0.03, 0.08, 0.13, 0.18].flatMap((rise) => [rise, -rise]);
const FIELDS = ['x', 'y', 'vx', 'vy'] as const;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const timeOf = (step: number): string => `${(step * DT).toFixed(2)} s`;

function largestGap(reported: Motion, expected: Motion): number {
  const gaps = FIELDS.flatMap((field) =>
    expected[field].map((value, point) => Math.abs(value - (reported[field][point] ?? Number.NaN))),
  );
  return Math.max(...gaps);
}

const check: MeasuredCheck<Params, State> = ({ between, rule }) => {
  function hills(): number[] {
    const heights = new Array<number>(LEVEL_KNOTS).fill(0);
    let height = 0;
    while (heights.length < KNOTS) {
      const shuffled = RISES.map((rise) => ({ rise, order: between(0, 1) })).sort((a, b) => a.order - b.order);
      for (const { rise } of shuffled) {
        height += rise * between(0.9, 1.1);
        heights.push(height);
      }
    }
    return heights.slice(0, KNOTS);
  }

  function placed(points: Point[]): Point[] {
    const centre = mean(points.map(({ x }) => x));
    const lowest = Math.min(...points.map(({ y }) => y));
    const nudge = (): number => between(-0.015, 0.015);
    return points.map(({ x, y }) => ({ x: x - centre + 4 + nudge(), y: y - lowest + 0.03 + nudge() }));
  }

  function trial(name: string, { points, muscles }: Body): MeasuredTrial<Params, State> {
    const params = {
      gravity: between(9.7, 9.9),
      mass: between(0.245, 0.255),
      stiffness: between(490, 510),
      damping: between(3.9, 4.1),
      strength: between(14.8, 15.2),
      grip: between(0.78, 0.82),
      drag: between(0.049, 0.051),
      heights: hills(),
      points: placed(points),
      muscles,
    };
    const start = {
      x: params.points.map(({ x }) => x),
      y: params.points.map(({ y }) => y),
      vx: points.map(() => 0),
      vy: points.map(() => 0),
    };
    return {
      params,
      steps: new Array<number>(STEPS).fill(DT),
      read: 'always',
      shape: { ...start, efforts: muscles.map(() => 0) },
      judge(states) {
        const advance = plant(params);
        let expected: Motion = start;
        for (const [step, state] of states.entries()) {
          const gap = largestGap(state, expected);
          rule(gap <= MARGIN, `The state at ${timeOf(step)} is ${gap.toExponential(1)} from the rig's replay.`);
          const withinLimit = state.efforts.every((effort) => Math.abs(effort) <= 1);
          rule(withinLimit, `An effort is outside -1 to 1 at ${timeOf(step)}.`);
          expected = advance(state, state.efforts);
        }
        const distance = Math.max(0, mean((states.at(-1) ?? start).x) - mean(start.x));
        return { value: distance, summary: `The ${name} ran ${distance.toFixed(1)} m in 12 s` };
      },
    };
  }

  return {
    trials: Object.fromEntries(Object.entries(BODIES).map(([name, body]) => [name, trial(name, body)])),
    combine: 'mean',
    describe: (value) => `${value.toFixed(1)} m in 12 s, the mean of six bodies`,
  };
};

export default check;
