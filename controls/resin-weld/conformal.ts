// Exact bodies of resin. Each puddle is secretly a quadrature domain: from outside, its potential is that of a few point
// masses. A gate adds one more point mass (Richardson's theorem). So every later body, welded or not, is the image of a
// disc under a rational map, or of a ring under a loxodromic one, with a few dozen coefficients to be found.
import { conjugate, cross, minus, type Point, plus, polar, reflected, scaled, size, times, total } from './complex.js';
import { combined, follow, gaussRule, list, type Residual, sum } from './numerics.js';

export interface Mass {
  at: Point;
  area: number;
}

/** A map from the unit disc, or from the ring between `hole` and 1. It has a term for each mass. */
export interface ConformalMap {
  offset: Point;
  /** `source` is the point that is mapped to the mass. */
  terms: { source: Point; weight: Point }[];
  /** 0 for a disc. */
  hole: number;
}

const EXACT = { smallest: 1e-17, rule: gaussRule(40) };
const ROUGH = { smallest: 1e-4, rule: gaussRule(10) };
/** Makes the equations for areas about as large as those for places. */
const AREA_WEIGHT = 10;
/** The hole with which a ring is first tried. */
const PINHOLE = 0.03;

/** The map's value and derivative. Written out in real numbers, as nearly all of the check's time is spent here. */
export function evaluate(map: ConformalMap, z: Point, smallest = EXACT.smallest): { value: Point; slope: Point } {
  const value = { ...map.offset };
  const slope = { x: 0, y: 0 };
  const shrink = map.hole * map.hole;
  const zz = z.x * z.x + z.y * z.y;
  for (const { source, weight } of map.terms) {
    const px = source.x * z.x + source.y * z.y;
    const py = source.x * z.y - source.y * z.x;
    const norm = 1 / ((1 - px) ** 2 + py * py);
    const ux = (1 - px) * norm;
    const uy = py * norm;
    // For a disc, z / (1 - p) and its derivative, where p is z times the conjugate of the source.
    let kx = z.x * ux - z.y * uy;
    let ky = z.x * uy + z.y * ux;
    let dx = ux * ux - uy * uy;
    let dy = 2 * ux * uy;
    if (shrink > 0) {
      // For a ring, p / (1 - p), plus the same of each image of p, minus the same of each image of 1 / p.
      kx = px * ux - py * uy;
      ky = px * uy + py * ux;
      let sx = kx * ux - ky * uy;
      let sy = kx * uy + ky * ux;
      const pp = px * px + py * py;
      for (let image = shrink; image > smallest * shrink; image *= shrink) {
        for (let sign = 1; sign >= -1; sign -= 2) {
          const factor = sign > 0 ? image : image / pp;
          const qx = factor * px;
          const qy = sign * factor * py;
          const over = 1 / ((1 - qx) ** 2 + qy * qy);
          const vx = (1 - qx) * over;
          const vy = qy * over;
          const ex = qx * vx - qy * vy;
          const ey = qx * vy + qy * vx;
          kx += sign * ex;
          ky += sign * ey;
          sx += ex * vx - ey * vy;
          sy += ex * vy + ey * vx;
        }
      }
      dx = (sx * z.x + sy * z.y) / zz;
      dy = (sy * z.x - sx * z.y) / zz;
    }
    value.x += weight.x * kx - weight.y * ky;
    value.y += weight.x * ky + weight.y * kx;
    slope.x += weight.x * dx - weight.y * dy;
    slope.y += weight.x * dy + weight.y * dx;
  }
  return { value, slope };
}

function pack({ offset, terms, hole }: ConformalMap): number[] {
  const numbers = terms.flatMap(({ source, weight }) => [source.x, source.y, weight.x, weight.y]);
  return [offset.x, offset.y, ...numbers, ...(hole ? [Math.log(hole)] : [])];
}

function unpack(numbers: number[]): ConformalMap {
  const pointAt = (index: number): Point => ({ x: numbers[index] ?? 0, y: numbers[index + 1] ?? 0 });
  const terms = list((numbers.length - 2) >> 2, (k) => ({ source: pointAt(2 + 4 * k), weight: pointAt(4 + 4 * k) }));
  // The limit keeps the series of images short for a wild guess. No true ring here comes near it.
  return { offset: pointAt(0), terms, hole: numbers.length % 2 ? Math.min(0.9, Math.exp(numbers.at(-1) ?? 0)) : 0 };
}

const allowed = (numbers: number[]): boolean => unpack(numbers).terms.every(({ source }) => size(source) < 1);

/** Each source must go to its mass, with the right residue. One of these equations follows from the others. */
function mismatches(map: ConformalMap, masses: Mass[], smallest: number): number[] {
  const left: number[] = [];
  for (const [index, { source, weight }] of map.terms.entries()) {
    const mass = masses[index];
    if (!mass) throw new RangeError('A map needs a mass for each term.');
    const { value, slope } = evaluate(map, source, smallest);
    const residue = times(conjugate(weight), map.hole ? times(slope, source) : slope);
    left.push(value.x - mass.at.x, value.y - mass.at.y, AREA_WEIGHT * (residue.x - mass.area / Math.PI));
    if (index > 0) left.push(AREA_WEIGHT * residue.y);
  }
  return left;
}

function discResidual(masses: Mass[]): Residual {
  return (numbers) => {
    const map = unpack(numbers);
    // These three choose one among the maps that give the same body.
    const centre = total(map.terms.map(({ source }) => source));
    return [...mismatches(map, masses, 0), centre.x, centre.y, sum(map.terms.map(({ weight }) => weight.y))];
  };
}

/** The direction from the origin that is farthest from every mass. */
function clearest(masses: Mass[]): number {
  const angles = masses.map(({ at }) => Math.atan2(at.y, at.x)).sort((a, b) => a - b);
  const gaps = angles.map((from, index) => ({ from, to: angles[index + 1] ?? Math.min(...angles) + 2 * Math.PI }));
  const widest = gaps.reduce((best, gap) => (gap.to - gap.from > best.to - best.from ? gap : best));
  return (widest.from + widest.to) / 2;
}

/** For a body with a pocket about the origin. The last equation is the one that fixes the pocket's size. */
function ringResidual(masses: Mass[]): Residual {
  const ray = clearest(masses);
  return (numbers, rough) => {
    const { smallest, rule } = rough ? ROUGH : EXACT;
    const map = unpack(numbers);
    const weights = total(map.terms.map(({ weight }) => weight));
    const turn = sum(map.terms.map(({ source }, index) => cross(masses[index]?.at ?? source, source)));
    // The time integral of the pressure is zero on both edges, so its gradient must add up to nothing between them.
    const drops = rule.map(({ at, weight }) => {
      const z = polar(map.hole ** at, ray);
      const { value, slope } = evaluate(map, z, smallest);
      const mirrored = evaluate(map, reflected(z), smallest).value;
      return weight * times(times(conjugate(minus(value, mirrored)), slope), z).x;
    });
    return [...mismatches(map, masses, smallest), weights.x, weights.y, turn, AREA_WEIGHT * sum(drops)];
  };
}

/** The body without a pocket. It is followed from a circle, as the masses move out from their centre. */
export function solveDisc(masses: Mass[]): ConformalMap {
  const area = sum(masses.map((mass) => mass.area));
  const radius = Math.sqrt(area / Math.PI);
  const centre = total(masses.map((mass) => scaled(mass.at, mass.area / area)));
  const spread = (share: number): Mass[] =>
    masses.map((mass) => ({ ...mass, at: plus(mass.at, scaled(minus(centre, mass.at), 0.95 * (1 - share))) }));
  const terms = spread(0).map((mass) => ({
    source: scaled(minus(mass.at, centre), 1 / radius),
    weight: { x: mass.area / Math.PI / radius, y: 0 },
  }));
  return unpack(follow((share) => discResidual(spread(share)), pack({ offset: centre, terms, hole: 0 }), allowed));
}

/** A body whose pocket is small, found by piercing the body that has none. */
export function solveRing(masses: Mass[]): ConformalMap {
  const { offset, terms } = solveDisc(masses);
  const ringTerms = terms.map(({ source, weight }) => ({ source, weight: times(weight, reflected(source)) }));
  const free = ringResidual(masses);
  const held: Residual = (numbers, rough) => free(numbers, rough).with(-1, (numbers.at(-1) ?? 0) - Math.log(PINHOLE));
  let root = pack({ offset, terms: ringTerms, hole: PINHOLE });
  for (const residual of [held, free]) {
    const atFirst = residual(root, false);
    root = follow((share) => (numbers, rough) => combined(residual(numbers, rough), share - 1, atFirst), root, allowed);
  }
  return unpack(root);
}

/** Follows a ring as its masses change, from those of `known` when `share` is 0. */
export const followRing = (known: ConformalMap, massesAt: (share: number) => Mass[]): ConformalMap =>
  unpack(follow((share) => ringResidual(massesAt(share)), pack(known), allowed));
