// The scenes in their own frame and time. A trial turns, mirrors, moves and scales one, and draws its moments.
import { type Point, plus, polar, times } from './complex.js';
import { type ConformalMap, followRing, type Mass, solveDisc, solveRing } from './conformal.js';

export interface Puddle {
  /** Hidden from the page, which is given only the outline that they make. */
  masses: Mass[];
  gates: { at: Point; rate: number }[];
}

export interface Scene {
  puddles: Puddle[];
  /** From each of these times on, the puddles with these indices make one body each. */
  stages: { from: number; bodies: number[][] }[];
  /** When the one body closes round a pocket, and when the pocket vanishes. */
  pocket?: { from: number; to: number };
  /** The band from which each moment is drawn. */
  moments: [number, number][];
}

/** In a puddle's own axes and size: x, y, and a mass's radius or a gate's rate. */
type Spot = [number, number, number];

function puddle(centre: Point, heading: number, scale: number, shape: Spot[], gates: Spot[]): Puddle {
  const put = (x: number, y: number): Point => plus(centre, times(polar(scale, heading), { x, y }));
  return {
    masses: shape.map(([x, y, radius]) => ({ at: put(x, y), area: Math.PI * (scale * radius) ** 2 })),
    gates: gates.map(([x, y, rate]) => ({ at: put(x, y), rate })),
  };
}

const PEANUT: Spot[] = [
  [-0.68, 0, 1],
  [0.68, 0, 0.97],
];
const PEAR: Spot[] = [
  [-0.5, 0, 1.1],
  [0.72, 0, 0.75],
];
const CLOVER: Spot[] = [
  [0.75, 0, 0.85],
  [-0.4, 0.66, 0.8],
  [-0.36, -0.62, 0.78],
];

export const SCENES = {
  pair: {
    puddles: [
      puddle({ x: -0.17, y: 0.01 }, 0.35, 0.105, PEANUT, [
        [0.3, 0.45, 0.021],
        [-0.9, -0.4, 0.009],
      ]),
      puddle({ x: 0.215, y: 0.03 }, 2.7, 0.11, CLOVER, []),
    ],
    stages: [{ from: 2.49, bodies: [[0, 1]] }],
    moments: [
      [1, 1.4],
      [2.4, 2.46],
      [2.514, 2.52],
      [2.57, 2.62],
      [2.8, 3],
      [3.8, 4.2],
      [5.8, 6.2],
      [8.6, 9],
    ],
  },
  chain: {
    puddles: [
      puddle({ x: -0.4, y: -0.08 }, 0.6, 0.075, PEAR, [[0.1, 0.4, 0.014]]),
      puddle({ x: -0.14, y: 0.05 }, 0.2, 0.07, CLOVER, []),
      puddle({ x: 0.13, y: -0.04 }, -0.5, 0.066, PEANUT, [[-0.2, -0.4, 0.013]]),
      puddle({ x: 0.41, y: 0.04 }, 0.9, 0.072, CLOVER, [[0.1, 0.3, 0.006]]),
    ],
    stages: [
      { from: 4.595, bodies: [[0], [1, 2], [3]] },
      { from: 4.745, bodies: [[0], [1, 2, 3]] },
      { from: 6.823, bodies: [[0, 1, 2, 3]] },
    ],
    moments: [
      [2.3, 2.7],
      [4.5, 4.56],
      [4.62, 4.63],
      [4.77, 4.78],
      [5.3, 5.7],
      [6.7, 6.79],
      [7.1, 7.3],
      [9.2, 9.6],
    ],
  },
  pocket: {
    puddles: [
      puddle({ x: 0.25, y: 0.01 }, 1.5, 0.082, PEANUT, [[0.1, -0.4, 0.016]]),
      puddle({ x: -0.01, y: 0.245 }, 3.2, 0.085, PEAR, [[0.2, 0.3, 0.013]]),
      puddle({ x: -0.255, y: -0.015 }, 4.8, 0.083, PEANUT, [[-0.1, 0.35, 0.014]]),
      puddle({ x: 0.015, y: -0.25 }, 0.15, 0.09, CLOVER, [[0.1, 0.3, 0.015]]),
    ],
    stages: [
      { from: 3.187, bodies: [[0], [1], [2, 3]] },
      { from: 3.243, bodies: [[0, 2, 3], [1]] },
      { from: 3.292, bodies: [[0, 1, 2, 3]] },
    ],
    pocket: { from: 4.32, to: 5.615 },
    moments: [
      [1.8, 2.2],
      [3.212, 3.218],
      [4.37, 4.39],
      [4.6, 4.8],
      [5, 5.2],
      [5.54, 5.57],
      [5.7, 5.8],
      [7.2, 7.6],
    ],
  },
} satisfies Record<string, Scene>;

/** How long before it vanishes a pocket is small enough to be found from the body that has none. */
const SMALL_POCKET = 0.2;

export const massesAt = (puddles: Puddle[], time: number): Mass[] =>
  puddles.flatMap(({ masses, gates }) => [
    ...masses,
    ...(time > 0 ? gates.map(({ at, rate }) => ({ at, area: rate * time })) : []),
  ]);

/** The bodies of resin at each of the rising times. */
export function bodiesAt({ puddles, stages, pocket }: Scene, moments: number[]): ConformalMap[][] {
  let ring: { time: number; map: ConformalMap } | undefined;
  function ringAt(time: number, small: number): ConformalMap {
    const known = ring ?? { time: small, map: solveRing(massesAt(puddles, small)) };
    ring = { time, map: followRing(known.map, (share) => massesAt(puddles, time + (known.time - time) * (1 - share))) };
    return ring.map;
  }
  function bodies(time: number): ConformalMap[] {
    if (pocket && time > pocket.from && time < pocket.to) return [ringAt(time, pocket.to - SMALL_POCKET)];
    const groups = stages.findLast(({ from }) => from <= time)?.bodies ?? puddles.map((_, index) => [index]);
    return groups.map((group) =>
      solveDisc(
        massesAt(
          puddles.filter((_, index) => group.includes(index)),
          time,
        ),
      ),
    );
  }
  // A ring is followed back in time, from when its pocket is small.
  return moments.toReversed().map(bodies).reverse();
}
