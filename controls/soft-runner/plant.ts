import type { Body } from './bodies.js';

export interface Params extends Body {
  gravity: number;
  mass: number;
  stiffness: number;
  damping: number;
  strength: number;
  grip: number;
  drag: number;
  heights: number[];
}

export type Motion = Record<'x' | 'y' | 'vx' | 'vy', number[]>;
type Particle = Record<'x' | 'y' | 'vx' | 'vy' | 'forceX' | 'forceY', number>;

export const DT = 0.04;
const SUBSTEPS = 8;
const SUBSTEP = 0.005;
const KNOT_SPACING = 0.5;
const GROUND_STIFFNESS = 2000;
const GROUND_DAMPING = 10;
const SLIP_DAMPING = 30;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export function groundAt(heights: number[], x: number): { height: number; slope: number } {
  const place = clamp(x / KNOT_SPACING, 0, heights.length - 1);
  const knot = Math.floor(place);
  const share = place - knot;
  const base = heights[knot] ?? 0;
  const rise = (heights[knot + 1] ?? base) - base;
  return {
    height: base + rise * share ** 2 * (3 - 2 * share),
    slope: (6 * rise * share * (1 - share)) / KNOT_SPACING,
  };
}

function pushFromGround({ heights, grip }: Params, particle: Particle): void {
  const { height, slope } = groundAt(heights, particle.x);
  if (particle.y >= height) return;
  const tangentX = 1 / Math.sqrt(1 + slope ** 2);
  const tangentY = slope * tangentX;
  const elastic = GROUND_STIFFNESS * (height - particle.y) * tangentX;
  const leaving = particle.vy * tangentX - particle.vx * tangentY;
  const sliding = particle.vx * tangentX + particle.vy * tangentY;
  const normal = clamp(elastic - GROUND_DAMPING * leaving, 0, 2 * elastic);
  const friction = clamp(-SLIP_DAMPING * sliding, -grip * normal, grip * normal);
  particle.forceX += friction * tangentX - normal * tangentY;
  particle.forceY += friction * tangentY + normal * tangentX;
}

function pull(params: Params, from: Particle, to: Particle, restLength: number, effort: number): void {
  const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
  if (length === 0) return;
  const alongX = (to.x - from.x) / length;
  const alongY = (to.y - from.y) / length;
  const stretching = (to.vx - from.vx) * alongX + (to.vy - from.vy) * alongY;
  const tension = params.stiffness * (length - restLength) + params.damping * stretching + params.strength * effort;
  from.forceX += tension * alongX;
  from.forceY += tension * alongY;
  to.forceX -= tension * alongX;
  to.forceY -= tension * alongY;
}

/** Returns the prompt's update: the motion one step later, under the given efforts. */
export function plant(params: Params): (motion: Motion, efforts: number[]) => Motion {
  const { points, muscles, mass, gravity, drag } = params;
  const restLengths = muscles.map(({ a, b }) => {
    const [from, to] = [points[a], points[b]];
    return from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
  });

  function substep(particles: Particle[], efforts: number[]): void {
    for (const particle of particles) {
      particle.forceX = -drag * particle.vx;
      particle.forceY = -drag * particle.vy - mass * gravity;
      pushFromGround(params, particle);
    }
    muscles.forEach(({ a, b }, muscle) => {
      const from = particles[a];
      const to = particles[b];
      if (from && to) pull(params, from, to, restLengths[muscle] ?? 0, efforts[muscle] ?? 0);
    });
    for (const particle of particles) {
      particle.vx += (SUBSTEP * particle.forceX) / mass;
      particle.vy += (SUBSTEP * particle.forceY) / mass;
      particle.x += SUBSTEP * particle.vx;
      particle.y += SUBSTEP * particle.vy;
    }
  }

  return (motion, efforts) => {
    const particles = motion.x.map((x, point) => ({
      x,
      y: motion.y[point] ?? 0,
      vx: motion.vx[point] ?? 0,
      vy: motion.vy[point] ?? 0,
      forceX: 0,
      forceY: 0,
    }));
    for (let done = 0; done < SUBSTEPS; done++) substep(particles, efforts);
    const all = (field: keyof Motion): number[] => particles.map((particle) => particle[field]);
    return { x: all('x'), y: all('y'), vx: all('vx'), vy: all('vy') };
  };
}
