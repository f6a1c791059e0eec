import { apart, cross, dot, minus, type Point, polar, size, times } from './complex.js';
import { type ConformalMap, evaluate } from './conformal.js';

export interface EdgePoint {
  angle: number;
  at: Point;
  /** The derivative by the angle. The resin is on its left. */
  along: Point;
}

export interface Edge {
  pointAt(angle: number): EdgePoint;
  /** Short, nearly straight pieces that make up the edge, in order. */
  arcs: { from: EdgePoint; to: EdgePoint }[];
}

const LONGEST_ARC = 0.004;
const STRAIGHT = Math.cos(0.1);

function edgeOf(map: ConformalMap, radius: number, sense: number): Edge {
  function pointAt(angle: number): EdgePoint {
    const z = polar(radius, sense * angle);
    const { value, slope } = evaluate(map, z);
    return { angle, at: value, along: times(times(slope, z), { x: 0, y: sense }) };
  }
  const arcs: Edge['arcs'] = [];
  function divide(from: EdgePoint, to: EdgePoint, depth: number): void {
    const bent = dot(from.along, to.along) < STRAIGHT * size(from.along) * size(to.along);
    if (depth < 5 || (depth < 30 && (bent || apart(from.at, to.at) > LONGEST_ARC))) {
      const middle = pointAt((from.angle + to.angle) / 2);
      divide(from, middle, depth + 1);
      divide(middle, to, depth + 1);
    } else arcs.push({ from, to });
  }
  const start = pointAt(0);
  divide(start, { ...start, angle: 2 * Math.PI }, 0);
  return { pointAt, arcs };
}

export const outerEdge = (map: ConformalMap): Edge => edgeOf(map, 1, 1);

export const edgesOf = (map: ConformalMap): Edge[] => [
  outerEdge(map),
  ...(map.hole ? [edgeOf(map, map.hole, -1)] : []),
];

/** How fast the squared distance from the probe grows along the edge, halved. */
const receding = ({ at, along }: EdgePoint, probe: Point): number =>
  (at.x - probe.x) * along.x + (at.y - probe.y) * along.y;

/** The foot of the perpendicular from the probe. The distance is stationary there, so half the digits are enough. */
function footOn(edge: Edge, arc: Edge['arcs'][number], probe: Point): EdgePoint {
  let { from, to } = arc;
  for (let turn = 0; turn < 12; turn++) {
    const middle = edge.pointAt((from.angle + to.angle) / 2);
    if (receding(middle, probe) > 0) to = middle;
    else from = middle;
  }
  const share = receding(from, probe) / (receding(from, probe) - receding(to, probe));
  return edge.pointAt(from.angle + share * (to.angle - from.angle));
}

/** Negative in the resin. */
export function signedDistance(edges: Edge[], probe: Point): number {
  const dips: { edge: Edge; arc: Edge['arcs'][number]; roughly: number }[] = [];
  for (const edge of edges) {
    for (const arc of edge.arcs) {
      if (receding(arc.from, probe) <= 0 && receding(arc.to, probe) > 0) {
        dips.push({ edge, arc, roughly: apart(arc.from.at, probe) });
      }
    }
  }
  let nearest = Number.POSITIVE_INFINITY;
  for (const { edge, arc, roughly } of dips.sort((a, b) => a.roughly - b.roughly)) {
    if (roughly > Math.abs(nearest) + LONGEST_ARC) break;
    const foot = footOn(edge, arc, probe);
    const distance = apart(foot.at, probe);
    if (distance < Math.abs(nearest)) nearest = cross(foot.along, minus(probe, foot.at)) > 0 ? -distance : distance;
  }
  return nearest;
}
