// Joins the exact solutions into whole tubes, and gives each as a page sees it.
import { type Blast, type BlastFlows, blast } from './blast.js';
import { type Gas, type Heading, inSimpleWave, soundSpeed } from './gas.js';
import { chebyshevPoints, list } from './numerics.js';
import { type Front, frontsFromJump, frontsFromPiston, type Row, type Tracked, track } from './tracker.js';

export interface Piece {
  from: number;
  to: number;
  density: number[];
  velocity: number[];
  pressure: number[];
}

export interface Params {
  gamma: number;
  leftPiston: number;
  rightPiston: number;
  pieces: Piece[];
}

export interface Tube {
  params: Params;
  duration: number;
  /** The exact masses in equal lengths of the tube. */
  masses(time: number, cells: number): number[];
  /** What the tube is made of, so that it can be held against the prompt's limits. */
  parts: { blast: Blast; tracked?: Tracked };
}

/** Layers of gas against the left piston, which starts at 0. */
export interface Layers extends Row {
  gamma: number;
  piston: number;
  pieces: Piece[];
  /** The uniform gas at the right end. */
  last: Gas;
}

const DEGREE = 32;
/** The share of the uneven gas's crossing time that a run lasts. */
const CROSSED = 0.96;

function piece(from: number, to: number, gasAt: (x: number) => Gas): Piece {
  const gases = chebyshevPoints(from, to, DEGREE).map(gasAt);
  return {
    from,
    to,
    density: gases.map((gas) => gas.density),
    velocity: gases.map((gas) => gas.velocity),
    pressure: gases.map((gas) => gas.pressure),
  };
}

export function firstLayer(gamma: number, piston: number, length: number, gas: Gas): Layers {
  const fronts = frontsFromPiston(gamma, piston, gas, 0);
  return { gamma, piston, fronts, end: length, pieces: [piece(0, length, () => gas)], last: gas };
}

function extended(layers: Layers, fronts: Front[], between: Piece[], length: number, gas: Gas): Layers {
  const from = between.at(-1)?.to ?? layers.end;
  return {
    ...layers,
    fronts: [...layers.fronts, ...fronts],
    end: from + length,
    pieces: [...layers.pieces, ...between, piece(from, from + length, () => gas)],
    last: gas,
  };
}

/** Adds a uniform layer, after a jump. */
export const withJump = (layers: Layers, length: number, gas: Gas): Layers =>
  extended(layers, frontsFromJump(layers.gamma, layers.last, gas, layers.end, 0), [], length, gas);

/** Adds a smooth compression of the given width that closes on one point at `time`, and a uniform layer beyond it. */
export function withCompression(layers: Layers, heading: Heading, width: number, time: number, length: number): Layers {
  const { gamma, last, end } = layers;
  const leftSpeed = last.velocity + heading * soundSpeed(gamma, last);
  const focus = end + leftSpeed * time;
  const gasAt = (x: number): Gas => inSimpleWave(gamma, last, heading, (focus - x) / time);
  const gas = gasAt(end + width);
  const front = { x: focus, time, leftSpeed, rightSpeed: leftSpeed - width / time, fan: heading, gas };
  return extended(layers, [front], [piece(end, end + width, gasAt)], length, gas);
}

/** A blast whose shocks start at `centre`, with the right piston at its right end. */
function blastPart(made: Blast, flows: BlastFlows, from: number): { centre: number; pieces: Piece[]; piston: number } {
  const centre = from - made.left.end;
  return {
    centre,
    pieces: [
      piece(from, centre, (x) => made.left.gasAt(x - centre)),
      piece(centre, centre + made.right.end, (x) => made.right.gasAt(x - centre)),
    ],
    piston: flows.right.velocity + flows.right.stretch * made.right.end,
  };
}

function massesOf(params: Params, massUpTo: (x: number, time: number) => number): Tube['masses'] {
  return (time, cells) => {
    const left = params.leftPiston * time;
    const right = (params.pieces.at(-1)?.to ?? 0) + params.rightPiston * time;
    let before = 0;
    return list(cells, (cell) => {
      const upTo = massUpTo(left + ((right - left) * (cell + 1)) / cells, time);
      const mass = upTo - before;
      before = upTo;
      return mass;
    });
  };
}

export function blastAlone(gamma: number, flows: BlastFlows, duration: number): Tube {
  const made = blast(gamma, flows, duration / CROSSED);
  const { centre, pieces, piston } = blastPart(made, flows, 0);
  const leftPiston = flows.left.velocity + flows.left.stretch * made.left.end;
  const params = { gamma, leftPiston, rightPiston: piston, pieces };
  const masses = massesOf(params, (x, time) => made.massUpTo(x - centre, time));
  return { params, duration, masses, parts: { blast: made } };
}

/**
 * Layers, and on their right a blast, whose flows are given relative to the last layer: in its frame, and in units of its
 * pressure and of the run's length. The run ends just before the layers' solution stops holding.
 */
export function layersAndBlast(layers: Layers, relative: Omit<BlastFlows, 'left'>): Tube {
  const { gamma, last } = layers;
  const tracked = track(gamma, layers);
  const duration = 0.995 * Math.min(1, tracked.until);
  const absolute = (flow: BlastFlows['left']): BlastFlows['left'] => ({
    velocity: last.velocity + flow.velocity,
    stretch: flow.stretch / duration,
    pressure: last.pressure * flow.pressure,
  });
  const left = absolute({ velocity: 0, stretch: 0, pressure: 1 });
  const flows = { left, middle: absolute(relative.middle), right: absolute(relative.right) };
  const made = blast(gamma, flows, duration / CROSSED);
  const { centre, pieces, piston } = blastPart(made, flows, layers.end);
  const params = { gamma, leftPiston: layers.piston, rightPiston: piston, pieces: [...layers.pieces, ...pieces] };
  const masses = massesOf(params, (x, time) => tracked.massUpTo(x, time) + made.massUpTo(x - centre, time));
  return { params, duration, masses, parts: { blast: made, tracked } };
}

/** The same tube, moved along by `shift`, and turned end for end if `heading` is -1. */
export function placed(tube: Tube, heading: Heading, shift: number): Tube {
  const turned = <Item>(items: Item[]): Item[] => (heading > 0 ? items : items.toReversed());
  const { gamma, leftPiston, rightPiston, pieces } = tube.params;
  return {
    ...tube,
    params: {
      gamma,
      leftPiston: heading > 0 ? leftPiston : -rightPiston,
      rightPiston: heading > 0 ? rightPiston : -leftPiston,
      pieces: turned(pieces).map(({ from, to, density, velocity, pressure }) => ({
        from: shift + (heading > 0 ? from : -to),
        to: shift + (heading > 0 ? to : -from),
        density: turned(density),
        velocity: turned(velocity).map((value) => heading * value),
        pressure: turned(pressure),
      })),
    },
    masses: (time, cells) => turned(tube.masses(time, cells)),
  };
}
