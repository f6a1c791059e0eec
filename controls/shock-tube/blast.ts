// Two shocks that run apart through uneven gas, at changing speeds. The solution is built backwards: the flows ahead of
// the shocks and between them are chosen first, and the jump conditions then dictate the density that the gas must start
// with. A page is given only that density.
import type { Gas, Heading } from './gas.js';
import { bisect, type Curve, chebyshevPoints, polynomialThrough } from './numerics.js';

/**
 * A flow whose pressure is the same everywhere, so that each particle keeps its velocity, whatever its density. The
 * particle that starts at x moves at velocity + stretch * x.
 */
export interface Coasting {
  velocity: number;
  stretch: number;
  /** At time 0. */
  pressure: number;
}

/** The shocks start at x = 0, between `left` and `right`, and leave `middle` behind them. */
export interface BlastFlows {
  left: Coasting;
  middle: Coasting;
  right: Coasting;
}

/** The gas that one shock runs through. */
export interface Flank {
  /** Where its outer end starts. */
  end: number;
  gasAt(x: number): Gas;
  /** The mass between the particle that started at 0 and x, negative on the left. */
  massTo(x: number, time: number): number;
  shockAt(time: number): number;
  /** The gas just ahead of the shock and just behind it. */
  acrossShock(time: number): [Gas, Gas];
}

export interface Blast {
  left: Flank;
  right: Flank;
  massUpTo(x: number, time: number): number;
}

const DEGREE = 48;
const STEPS_BETWEEN_NODES = 150;

const placeOf = (flow: Coasting, start: number, time: number): number =>
  start + (flow.velocity + flow.stretch * start) * time;
const startOf = (flow: Coasting, x: number, time: number): number =>
  (x - flow.velocity * time) / (1 + flow.stretch * time);

interface Swept {
  /** Where the particle that the shock has reached started. */
  start: number;
  mass: number;
}

/** Classical Runge-Kutta. The gain between two nodes is summed by itself, which keeps rounding near the last digit. */
function sweep(rates: (start: number, time: number) => Swept, duration: number): Record<keyof Swept, Curve> {
  const nodes: Swept[] = [];
  let swept = { start: 0, mass: 0 };
  let from = 0;
  for (const to of chebyshevPoints(0, duration, DEGREE)) {
    const span = (to - from) / STEPS_BETWEEN_NODES;
    const gain = { start: 0, mass: 0 };
    for (let step = 0; step < STEPS_BETWEEN_NODES; step++) {
      const start = swept.start + gain.start;
      const time = from + step * span;
      const k1 = rates(start, time);
      const k2 = rates(start + (span / 2) * k1.start, time + span / 2);
      const k3 = rates(start + (span / 2) * k2.start, time + span / 2);
      const k4 = rates(start + span * k3.start, time + span);
      gain.start += (span / 6) * (k1.start + 2 * k2.start + 2 * k3.start + k4.start);
      gain.mass += (span / 6) * (k1.mass + 2 * k2.mass + 2 * k3.mass + k4.mass);
    }
    swept = { start: swept.start + gain.start, mass: swept.mass + gain.mass };
    nodes.push(swept);
    from = to;
  }
  const curveOf = (name: keyof Swept): Curve =>
    polynomialThrough(
      0,
      duration,
      nodes.map((node) => node[name]),
    );
  return { start: curveOf('start'), mass: curveOf('mass') };
}

function flank(gamma: number, ahead: Coasting, middle: Coasting, heading: Heading, duration: number): Flank {
  const pressureOf = (flow: Coasting, time: number): number => flow.pressure * (1 + flow.stretch * time) ** -gamma;
  const middleStart = (start: number, time: number): number => startOf(middle, placeOf(ahead, start, time), time);

  function jump(start: number, time: number): { massFlux: number; before: Gas; after: Gas } {
    const [low, high] = [pressureOf(ahead, time), pressureOf(middle, time)];
    const velocity = ahead.velocity + ahead.stretch * start;
    const pushed = middle.velocity + middle.stretch * middleStart(start, time);
    const massFlux = (high - low) / (pushed - velocity);
    const densityBeside = (own: number, other: number): number =>
      (2 * massFlux * massFlux) / ((gamma + 1) * other + (gamma - 1) * own);
    return {
      massFlux,
      before: { density: densityBeside(low, high), velocity, pressure: low },
      after: { density: densityBeside(high, low), velocity: pushed, pressure: high },
    };
  }

  const swept = sweep((start, time) => {
    const { massFlux, before } = jump(start, time);
    return { start: massFlux / (before.density * (1 + ahead.stretch * time)), mass: massFlux };
  }, duration);
  const whenShocked = (start: number): number => bisect((time) => heading * (swept.start(time) - start), 0, duration);
  const shockAt = (time: number): number => placeOf(ahead, swept.start(time), time);

  return {
    end: swept.start(duration),
    shockAt,
    acrossShock(time) {
      const { before, after } = jump(swept.start(time), time);
      return [before, after];
    },
    gasAt(x) {
      const time = whenShocked(x);
      const { density, velocity } = jump(x, time).before;
      return { density: density * (1 + ahead.stretch * time), velocity, pressure: ahead.pressure };
    },
    massTo(x, time) {
      if (heading * (x - shockAt(time)) >= 0) return swept.mass(whenShocked(startOf(ahead, x, time)));
      const start = startOf(middle, x, time);
      return swept.mass(bisect((then) => heading * (middleStart(swept.start(then), then) - start), 0, time));
    },
  };
}

/** The flanks are as long as the shocks cross in `duration`. */
export function blast(gamma: number, flows: BlastFlows, duration: number): Blast {
  const left = flank(gamma, flows.left, flows.middle, -1, duration);
  const right = flank(gamma, flows.right, flows.middle, 1, duration);
  const leftMass = -left.massTo(left.end, 0);
  return {
    left,
    right,
    massUpTo(x, time) {
      if (x <= placeOf(flows.left, left.end, time)) return 0;
      return leftMass + (x < flows.middle.velocity * time ? left : right).massTo(x, time);
    },
  };
}
