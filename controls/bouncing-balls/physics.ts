import type { Comparison, PhysicsCheck, Trial } from 'keepbench';

type Motion = Record<'x' | 'y' | 'vx' | 'vy' | 'spin', number>;
type Ball = Motion & { radius: number; mass: number };
type Arena = Record<'gravity' | 'sides' | 'polygonRadius' | 'rotationSpeed' | 'restitution' | 'friction', number>;
type Params = Arena & { rotation: number; balls: Ball[] };
type State = { rotation: number; balls: Motion[] };

/** Each impact is built to happen at this time, by flying the balls backward from it. */
const IMPACT = 0.25;
/** Velocities jump at an impact, and integrators differ by a step in when they see it. */
const BLIND = 0.01;
const TURN = 2 * Math.PI;

function timed(params: Params, dt: number, duration: number): Omit<Trial<Params, State>, 'law' | 'compare'> {
  const balls = params.balls.map(({ x, y, vx, vy, spin }) => ({ x, y, vx, vy, spin }));
  return { params, shape: { rotation: 0, balls }, dt, duration };
}

function flown(ball: Ball, gravity: number, t: number): Ball {
  return { ...ball, x: ball.x + ball.vx * t, y: ball.y + (ball.vy - (gravity * t) / 2) * t, vy: ball.vy - gravity * t };
}

/** Follows the ball at `index`, given as it is just before and just after the impact. */
function follower(index: number, before: Ball, after: Ball, gravity: number) {
  return (name: keyof Motion, unit: string, tolerance: number): Comparison<State> => ({
    unit,
    tolerance,
    measured: (state) => state.balls[index]?.[name] ?? Number.NaN,
    expected: (t) =>
      Math.abs(t - IMPACT) < BLIND ? null : flown(t < IMPACT ? before : after, gravity, t - IMPACT)[name],
  });
}

/** The x and y of a vector given along a direction and a quarter turn anticlockwise from it. */
function turned(direction: number, along: number, across: number): [number, number] {
  const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
  return [along * cos - across * sin, along * sin + across * cos];
}

const apothemOf = ({ polygonRadius, sides }: Arena): number => polygonRadius * Math.cos(Math.PI / sides);

const check: PhysicsCheck<Params, State> = ({ between, pick }) => {
  const either = (): number => pick([-1, 1]);
  const arena = (friction: number): Arena => ({
    gravity: between(6, 11),
    sides: pick([5, 6, 7]),
    polygonRadius: between(6, 7),
    rotationSpeed: either() * between(0.5, 0.8),
    restitution: between(0.6, 0.85),
    friction,
  });

  function offTheWall(law: string, world: Arena, slip: number): Trial<Params, State> {
    const { gravity, rotationSpeed, restitution, friction, sides } = world;
    const [facing, offset] = [-Math.PI / 2 + either() * between(0.3, 0.6), either() * between(0.5, 0.9)];
    const [radius, mass, approach] = [between(0.6, 0.8), between(1.5, 3), between(6, 8)];
    const spin = Math.sign(slip) * between(3, 5);
    const [x, y] = turned(facing, apothemOf(world) - radius, offset);
    const ball = (outward: number, slipping: number, turning: number): Ball => {
      const sideways = slipping - turning * radius + rotationSpeed * apothemOf(world);
      const [vx, vy] = turned(facing, outward - rotationSpeed * offset, sideways);
      return { x, y, vx, vy, spin: turning, radius, mass };
    };
    // An impulse of j per unit mass along the wall changes a disc's speed by j and its rim's by 2 j more.
    const grip = Math.sign(slip) * Math.min(Math.abs(slip) / 3, friction * (1 + restitution) * approach);
    const before = ball(approach, slip, spin);
    const after = ball(-restitution * approach, slip - 3 * grip, spin - (2 * grip) / radius);
    const rotation = facing - Math.PI / sides - rotationSpeed * IMPACT + (TURN * pick([1, 2, 3, 4])) / sides;
    const field = follower(0, before, after, gravity);
    return {
      ...timed({ ...world, rotation, balls: [flown(before, gravity, -IMPACT)] }, 0.0002, IMPACT + 0.2),
      law,
      compare: {
        y: field('y', 'm', 0.03),
        vx: field('vx', 'm/s', 0.08),
        vy: field('vy', 'm/s', 0.08),
        spin: field('spin', 'rad/s', 0.15),
      },
    };
  }

  function pair(): Trial<Params, State> {
    const world = arena(between(0.2, 0.5));
    const line = pick([0, 1, 2, 3]) * (Math.PI / 2) + between(0.5, 1.1);
    const [light, heavy, closing] = [between(0.6, 0.9), between(2, 3), between(4, 6)];
    // Fast enough that no part of either velocity is near 0, where leaving it out would not show.
    const [driftX, driftY] = [either() * between(3.5, 4.5), either() * between(3.5, 4.5)];
    // Along the line of centres, each ball's speed about the centre of mass is reversed and scaled.
    const [first, second] = [-1, 1].map((side) => {
      const [radius, across, spin] = [between(0.3, 0.5), side * between(0.5, 1.5), between(-3, 3)];
      const [x, y] = turned(line, side * radius, 0);
      const inward = (-side * closing * (side < 0 ? heavy : light)) / (light + heavy);
      const ball = (factor: number): Ball => {
        const [vx, vy] = turned(line, factor * inward, across);
        return { x, y, vx: vx + driftX, vy: vy + driftY, spin, radius, mass: side < 0 ? light : heavy };
      };
      const field = follower(side < 0 ? 0 : 1, ball(1), ball(-world.restitution), world.gravity);
      return { start: flown(ball(1), world.gravity, -IMPACT), field };
    });
    if (!first || !second) throw new Error('A pair has two balls.');
    return {
      ...timed({ ...world, rotation: 0, balls: [first.start, second.start] }, 0.0002, IMPACT + 0.25),
      law: 'Two unequal balls meet obliquely. Momentum is kept, and the closing speed is reversed and scaled by the restitution.',
      compare: {
        'light-x': first.field('x', 'm', 0.03),
        'light-vy': first.field('vy', 'm/s', 0.08),
        'heavy-vx': second.field('vx', 'm/s', 0.05),
        'heavy-y': second.field('y', 'm', 0.03),
      },
    };
  }

  const radius = 0.3;
  const ring = (phase: number): Ball[] =>
    Array.from({ length: 8 }, (_, index) => {
      const [x, y] = turned(phase + (TURN * index) / 8, 1.2, 0);
      return { x, y, vx: between(-3, 3), vy: between(-3, 3), spin: 0, radius, mass: between(1, 2) };
    });
  const crowd: Params = { ...arena(0.3), polygonRadius: 3, restitution: 0.85, rotation: between(0, 1), balls: ring(0) };
  const rotationAt = (t: number): number => crowd.rotation + crowd.rotationSpeed * t;

  function depthInWalls({ balls }: State, t: number): number {
    const walls = Array.from({ length: crowd.sides }, (_, wall) => rotationAt(t) + (TURN * (wall + 0.5)) / crowd.sides);
    const reaches = balls.flatMap(({ x, y }) => walls.map((facing) => x * Math.cos(facing) + y * Math.sin(facing)));
    return Math.max(0, Math.max(...reaches) + radius - apothemOf(crowd));
  }

  function overlap({ balls }: State): number {
    const gaps = balls.flatMap((a, index) => balls.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    return Math.max(0, 2 * radius - Math.min(...gaps));
  }

  return {
    trials: {
      sliding: offTheWall(
        'A ball skids off a moving wall. The friction impulse is at its limit, friction times the normal impulse.',
        arena(between(0.04, 0.07)),
        either() * between(4, 5),
      ),
      gripping: offTheWall(
        'A ball grips a moving wall, and leaves with its point of contact at rest along it.',
        arena(between(0.5, 0.9)),
        either() * between(3, 4),
      ),
      pair: pair(),
      crowd: {
        ...timed(crowd, 0.001, 4),
        law: 'The polygon turns steadily. No ball sinks into a wall or into another ball.',
        compare: {
          rotation: {
            unit: 'rad',
            tolerance: 0.01,
            measured: ({ rotation }, t) => rotation + TURN * Math.round((rotationAt(t) - rotation) / TURN),
            expected: rotationAt,
          },
          escape: { unit: 'm', tolerance: radius / 3, measured: depthInWalls, expected: () => 0 },
          overlap: { unit: 'm', tolerance: radius / 2, measured: overlap, expected: () => 0 },
        },
      },
    },
    picture: { starts: [crowd, { ...crowd, balls: ring(0.4) }], dt: 0.001, duration: 0.4 },
  };
};

export default check;
