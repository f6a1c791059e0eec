import type { Comparison, PhysicsCheck, Trial } from 'keepbench';

type Motion = Record<'x' | 'y' | 'vx' | 'vy', number>;
type Particle = Motion & { radius: number; mass: number };
type Params = { width: number; height: number; particles: Particle[] };
type State = { particles: Motion[]; temperature: number; wallImpulse: number };

/** Velocities jump at an impact, and integrators differ by a step in when they see it. */
const BLIND = 0.02;

function timed(params: Params, dt: number, duration: number): Omit<Trial<Params, State>, 'law' | 'compare'> {
  const particles = params.particles.map(({ x, y, vx, vy }) => ({ x, y, vx, vy }));
  return { params, shape: { particles, temperature: 0, wallImpulse: 0 }, dt, duration };
}

function field(
  index: number,
  name: keyof Motion,
  tolerance: number,
  expected: (t: number) => number | null,
): Comparison<State> {
  const unit = name.startsWith('v') ? 'm/s' : 'm';
  return { unit, tolerance, expected, measured: (state) => state.particles[index]?.[name] ?? Number.NaN };
}

/** Motion between two walls is a straight line, folded at each of them. */
function folded(start: number, speed: number, radius: number, size: number, t: number): { at: number; hits: number } {
  const span = size - 2 * radius;
  const travelled = (start - radius + speed * t) / span;
  const laps = Math.floor(travelled);
  const part = travelled - laps;
  return { at: radius + span * (laps % 2 === 0 ? part : 1 - part), hits: Math.abs(laps) };
}

const check: PhysicsCheck<Params, State> = ({ between, pick }) => {
  function lone(): Trial<Params, State> {
    const [width, height, radius, mass] = [between(4, 5), between(2.5, 3.5), between(0.2, 0.4), between(1.5, 3)];
    const [x, y, vx, vy] = [between(1, 3), between(1, 2), pick([-1, 1]) * between(3, 4), pick([-1, 1]) * between(2, 3)];
    const across = (t: number): ReturnType<typeof folded> => folded(x, vx, radius, width, t);
    const up = (t: number): ReturnType<typeof folded> => folded(y, vy, radius, height, t);
    const impulse = (t: number): number => 2 * mass * (across(t).hits * Math.abs(vx) + up(t).hits * Math.abs(vy));
    return {
      ...timed({ width, height, particles: [{ x, y, vx, vy, radius, mass }] }, 0.0002, 3),
      law: 'One disc runs a straight line folded at the walls, and gives each 2 m v.',
      compare: {
        x: field(0, 'x', 0.03, (t) => across(t).at),
        y: field(0, 'y', 0.03, (t) => up(t).at),
        wallImpulse: {
          unit: 'N s',
          tolerance: 0.3,
          expected: (t) => (impulse(t - BLIND) === impulse(t + BLIND) ? impulse(t) : null),
        },
      },
    };
  }

  function pair(): Trial<Params, State> {
    const impact = 0.4;
    const line = pick([0, 1, 2, 3]) * (Math.PI / 2) + between(0.5, 1.1);
    const [cos, sin] = [Math.cos(line), Math.sin(line)];
    const [light, heavy, closing] = [between(0.6, 0.9), between(2, 3), between(3, 4)];
    // Fast enough that no part of either velocity is near 0, where leaving it out would not show.
    const [driftX, driftY] = [pick([-1, 1]) * between(2.5, 3), pick([-1, 1]) * between(2.5, 3)];
    // Along the line of centres, each disc's speed about the centre of mass is reversed.
    function disc(side: number, mass: number): (t: number) => Particle {
      const [radius, sideways] = [between(0.3, 0.5), side * between(0.5, 1)];
      return (t) => {
        const along = (t < impact ? -side : side) * closing * (1 - mass / (light + heavy));
        const [vx, vy] = [driftX + along * cos - sideways * sin, driftY + along * sin + sideways * cos];
        const [x, y] = [5 + side * radius * cos + vx * (t - impact), 4 + side * radius * sin + vy * (t - impact)];
        return { x, y, vx, vy, radius, mass };
      };
    }
    const [first, second] = [disc(-1, light), disc(1, heavy)];
    return {
      ...timed({ width: 10, height: 8, particles: [first(0), second(0)] }, 0.0002, 2 * impact),
      law: 'Two unequal discs meet obliquely, and keep their momentum and their energy.',
      compare: {
        'light-x': field(0, 'x', 0.03, (t) => first(t).x),
        'light-vy': field(0, 'vy', 0.05, (t) => (Math.abs(t - impact) < BLIND ? null : first(t).vy)),
        'heavy-vx': field(1, 'vx', 0.04, (t) => (Math.abs(t - impact) < BLIND ? null : second(t).vx)),
        'heavy-y': field(1, 'y', 0.03, (t) => second(t).y),
      },
    };
  }

  const [width, height, radius] = [6, 4, 0.2];
  const scatter = (): Particle[] =>
    Array.from({ length: 24 }, (_, index) => ({
      x: (index % 6) + between(0.25, 0.75),
      y: Math.floor(index / 6) + between(0.25, 0.75),
      vx: between(-2, 2),
      vy: between(-2, 2),
      radius,
      mass: between(1, 3),
    }));
  const gas = { width, height, particles: scatter() };
  const energyOf = ({ particles }: Pick<State, 'particles'>): number =>
    particles.reduce(
      (sum, { vx, vy }, index) => sum + ((gas.particles[index]?.mass ?? 0) * (vx ** 2 + vy ** 2)) / 2,
      0,
    );
  const temperature = energyOf(gas) / gas.particles.length;

  function intrusion({ particles }: State): number {
    const depths = particles.flatMap(({ x, y }, index) => [
      radius - Math.min(x, y, width - x, height - y),
      ...particles.slice(0, index).map((other) => 2 * radius - Math.hypot(x - other.x, y - other.y)),
    ]);
    return Math.max(0, ...depths);
  }

  return {
    trials: {
      lone: lone(),
      pair: pair(),
      gas: {
        ...timed(gas, 0.001, 4),
        law: 'Through many collisions the energy is constant, and no disc sinks into a wall or another disc.',
        compare: {
          energy: { unit: 'J', tolerance: 0.01 * energyOf(gas), measured: energyOf, expected: () => energyOf(gas) },
          temperature: { unit: 'J', tolerance: 0.01 * temperature, expected: () => temperature },
          intrusion: { unit: 'm', tolerance: radius / 4, measured: intrusion, expected: () => 0 },
        },
      },
    },
    picture: { starts: [gas, { ...gas, particles: scatter() }], dt: 0.001, duration: 0.5 },
  };
};

export default check;
