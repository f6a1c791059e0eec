// One trial's run: a scene as the page is given it, and the exact distances.
import type { PhysicsTools } from 'keepbench';
import { apart, conjugate, cross, type Point, plus, polar, size, times } from './complex.js';
import { solveDisc } from './conformal.js';
import { type Edge, edgesOf, outerEdge, signedDistance } from './edges.js';
import { list } from './numerics.js';
import { bodiesAt, type Scene } from './scenes.js';

export interface Params {
  puddles: { x: number[]; y: number[] }[];
  gates: { x: number; y: number; rate: number }[];
  probes: Point[];
}

export interface Solved {
  params: Params;
  /** The edges at each moment, in the scene's own frame. */
  edges: Edge[][];
  /** From the scene's own frame to the page's. */
  place(point: Point): Point;
  /** For each moment, each probe's exact distance. */
  distances(): number[][];
}

export interface Run {
  steps: number[];
  /** Costly the first time. */
  solved(): Solved;
}

const OUTLINE_POINTS = 128;
/** For each moment: how many probes lie by a notch, if there is one, or anywhere by an edge, and within what distance. */
const NEAR_PROBES = [
  { count: 10, byNotch: true, within: 0.004 },
  { count: 10, byNotch: true, within: 0.025 },
  { count: 16, byNotch: false, within: 0.025 },
];
const FAR_PROBES = 72;
const FAR = 1.05;
const NOTCH_CURVATURE = -20;
export const PROBES = 360;

const isNotch = ({ from, to }: Edge['arcs'][number]): boolean =>
  cross(from.along, to.along) < NOTCH_CURVATURE * size(from.along) * size(to.along) * apart(from.at, to.at);

/** Everything is drawn at once, so that the draws do not depend on which runs are solved. */
export function drawRun(scene: Scene, { between, pick }: PhysicsTools): Run {
  const within = (radius: number): Point => polar(between(0, radius), between(0, 2 * Math.PI));
  const scale = between(0.96, 1.04);
  const turn = polar(scale, between(0, 2 * Math.PI));
  const mirrored = pick([false, true]);
  const shift = within(0.08);
  const slowness = between(0.97, 1.03);
  const moments = scene.moments.map(([from, to]) => between(from, to));
  const puddles = scene.puddles.map(({ masses }) => ({ masses, start: between(0, 6), wobble: between(0, 6) }));
  const nearProbes = moments.map(() =>
    NEAR_PROBES.flatMap((kind) => list(kind.count, () => ({ ...kind, share: between(0, 1), by: within(kind.within) }))),
  );
  const farProbes = list(FAR_PROBES, () => within(FAR));
  const place = (point: Point): Point => plus(shift, times(turn, mirrored ? conjugate(point) : point));

  function outlineOf({ masses, start, wobble }: (typeof puddles)[number]): Params['puddles'][number] {
    const edge = outerEdge(solveDisc(masses));
    const points = list(OUTLINE_POINTS, (index) => {
      const angle = start + ((mirrored ? -2 : 2) * Math.PI * index) / OUTLINE_POINTS;
      // The uneven steps hide the conformal map's own parameter.
      return place(edge.pointAt(angle + 0.08 * Math.sin(angle + wobble) + 0.02 * Math.sin(2 * (angle - wobble))).at);
    });
    return { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
  }

  function solve(): Solved {
    const edges = bodiesAt(scene, moments).map((bodies) => bodies.flatMap(edgesOf));
    const probes = edges.flatMap((now, moment) => {
      const arcs = now.flatMap((edge) => edge.arcs);
      const notches = arcs.filter(isNotch);
      return (nearProbes[moment] ?? []).map(({ byNotch, share, by }) => {
        const among = byNotch && notches.length > 0 ? notches : arcs;
        return plus(among[Math.round(share * (among.length - 1))]?.from.at ?? by, by);
      });
    });
    probes.push(...farProbes);
    const gates = scene.puddles.flatMap((puddle) => puddle.gates);
    return {
      params: {
        puddles: puddles.map(outlineOf),
        gates: gates.map(({ at, rate }) => ({ ...place(at), rate: (rate * scale * scale) / slowness })),
        probes: probes.map(place),
      },
      edges,
      place,
      distances: () => edges.map((now) => probes.map((probe) => scale * signedDistance(now, probe))),
    };
  }

  let solved: Solved | undefined;
  return {
    steps: moments.map((moment, index) => slowness * (moment - (moments[index - 1] ?? 0))),
    solved() {
      solved ??= solve();
      return solved;
    },
  };
}
