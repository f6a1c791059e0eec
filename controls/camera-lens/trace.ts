import type { ChallengeTools } from 'keepbench';
import type { Field, Lens, Params, Surface } from './lens.js';

type Rule = ChallengeTools['rule'];
type Vector = [x: number, y: number, z: number];

interface Ray {
  point: Vector;
  direction: Vector;
}

/** A surface, as light of one colour finds it. */
interface Boundary extends Surface {
  name: string;
  isFront: boolean;
  /** The index before the surface over the index after it. */
  ratio: number;
}

const SLACK = 1e-6;
const LEAST_COSINE = Math.cos(Math.PI / 3 + SLACK);
const COLOURS = [0, 1, 2] as const;
const ARMS = 12;
/** The Gauss-Radau rule in the square of the radius. It includes the rim, where the rules bind. */
const RINGS = [
  { radius: 0.2976, weight: 0.2205 },
  { radius: 0.6399, weight: 0.3882 },
  { radius: 0.8875, weight: 0.3288 },
  { radius: 1, weight: 0.0625 },
];
/** A spot that lands this far from its height costs as much as one unit of blur. */
const MISS_PER_BLUR = 20;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];
const moved = (a: Vector, along: Vector, by: number): Vector => [
  a[0] + by * along[0],
  a[1] + by * along[1],
  a[2] + by * along[2],
];
const onPlane = ({ point, direction }: Ray, z: number): Vector =>
  moved(point, direction, (z - point[2]) / direction[2]);

/** Every rule is written so that NaN breaks it, which covers rays that miss a surface or are totally reflected. */
function cross(ray: Ray, { z, curvature, name, isFront, ratio }: Boundary, rule: Rule): Ray {
  const { direction } = ray;
  const [x, y] = onPlane(ray, z);
  const offset = curvature * (x * x + y * y);
  const approach = direction[2] - curvature * (x * direction[0] + y * direction[1]);
  const incoming = Math.sqrt(approach ** 2 - curvature * offset);
  const point = moved([x, y, z], direction, offset / (approach + incoming));
  rule(point.every(Number.isFinite), `A ray misses ${name}.`);

  const normal: Vector = [-curvature * point[0], -curvature * point[1], 1 - curvature * (point[2] - z)];
  rule(normal[2] >= LEAST_COSINE, `A ray meets ${name} where the normal is over 60 degrees from the axis.`);
  const outgoing = Math.sqrt(1 - ratio ** 2 * (1 - dot(direction, normal) ** 2));
  const inAir = isFront ? incoming : outgoing;
  rule(inAir >= LEAST_COSINE, `A ray is over 60 degrees from the normal of ${name}, on the side of the air.`);
  const bent = moved(scaled(direction, ratio), normal, outgoing - ratio * incoming);
  rule(bent[2] > 0, `A ray turns back at ${name}.`);
  return { point, direction: bent };
}

function landing(start: Ray, boundaries: Boundary[], params: Params, rule: Rule): Vector {
  let ray = start;
  for (const boundary of boundaries) {
    const before = ray.point[2];
    ray = cross(ray, boundary, rule);
    const [x, y, z] = ray.point;
    rule(Math.hypot(x, y) <= params.maxRadius + SLACK, `A ray meets ${boundary.name} beyond maxRadius.`);
    if (boundary === boundaries[0]) rule(z >= -params.length - SLACK, 'The lens is too long.');
    else if (boundary.isFront) rule(z - before >= params.minAir - SLACK, `Too little air before ${boundary.name}.`);
    else rule(z - before >= params.minGlass - SLACK, `Too little glass before ${boundary.name}.`);
  }
  rule(ray.point[2] <= -params.clearance + SLACK, 'The lens is too near the sensor.');
  return onPlane(ray, 0);
}

function boundariesOf(lens: Lens, params: Params, colour: (typeof COLOURS)[number]): Boundary[] {
  return lens.elements.flatMap(({ glass, front, back }, position) => {
    const index = params.glasses[glass]?.index[colour] ?? Number.NaN;
    return [
      { ...front, name: `the front of element ${position}`, isFront: true, ratio: 1 / index },
      { ...back, name: `the back of element ${position}`, isFront: false, ratio: index },
    ];
  });
}

function beam({ angle }: Field, aperture: number, pupil: number): (Ray & { weight: number })[] {
  return RINGS.flatMap(({ radius, weight }) =>
    Array.from({ length: ARMS }, (_, arm) => {
      const [reach, turn] = [(radius * aperture) / 2, (2 * Math.PI * arm) / ARMS];
      const point: Vector = [reach * Math.cos(turn), reach * Math.sin(turn), pupil];
      const direction: Vector = [0, Math.sin(angle), Math.cos(angle)];
      return { point, direction, weight: weight / (ARMS * COLOURS.length) };
    }),
  );
}

function checkParts({ pupil, elements }: Lens, params: Params, rule: Rule): void {
  rule(elements.length >= 1 && elements.length <= params.maxElements, `Use 1 to ${params.maxElements} elements.`);
  const { min, max } = params.pupilRange;
  rule(pupil >= min - SLACK && pupil <= max + SLACK, 'The pupil is outside its range.');
  let cost = 0;
  for (const [position, { glass }] of elements.entries()) {
    rule(params.glasses[glass] !== undefined, `Element ${position} names no glass.`);
    cost += params.glasses[glass]?.price ?? 0;
  }
  rule(cost <= params.funds, `The glasses cost ${cost}, and the funds are ${params.funds}.`);
}

/** The lens's blur in mm, if it keeps every rule. */
export function blurOf(lens: Lens, params: Params, rule: Rule): number {
  checkParts(lens, params, rule);
  const colours = COLOURS.map((colour) => boundariesOf(lens, params, colour));
  for (const boundaries of colours) landing({ point: [0, 0, 0], direction: [0, 0, 1] }, boundaries, params, rule);

  let errors = 0;
  for (const field of params.fields) {
    const spot = beam(field, params.aperture, lens.pupil).flatMap((ray) =>
      colours.map((boundaries) => ({ weight: ray.weight, at: landing(ray, boundaries, params, rule) })),
    );
    const centroid = spot.reduce((sum, { weight, at }) => sum + weight * at[1], 0);
    for (const { weight, at } of spot) errors += weight * (at[0] ** 2 + (at[1] - centroid) ** 2);
    errors += ((centroid - field.height) / MISS_PER_BLUR) ** 2;
  }
  return Math.sqrt(errors / params.fields.length);
}
