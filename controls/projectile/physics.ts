import type { PhysicsCheck, Trial } from 'keepbench';

type Params = Record<'gravity' | 'mass' | 'dragConstant' | 'wind' | 'speed' | 'angle' | 'height', number>;
type State = Record<'x' | 'y' | 'vx' | 'vy', number>;

const common = { shape: { x: 0, y: 0, vx: 0, vy: 0 }, dt: 0.0005 };

const check: PhysicsCheck<Params, State> = ({ between, solve }) => {
  const launch = (changes: Partial<Params>): Params => ({
    gravity: between(7, 12),
    mass: between(1.5, 3),
    dragConstant: between(0.04, 0.08),
    wind: 0,
    speed: between(18, 25),
    angle: between(0.6, 1.1),
    height: between(2, 6),
    ...changes,
  });

  function vacuum(): Trial<Params, State> {
    const params = launch({ dragConstant: 0 });
    const { gravity, speed, angle, height } = params;
    const [across, up] = [speed * Math.cos(angle), speed * Math.sin(angle)];
    const landing = (up + Math.sqrt(up ** 2 + 2 * gravity * height)) / gravity;
    const vy = (t: number): number => (t < landing ? up - gravity * t : 0);
    return {
      ...common,
      law: 'With no drag the path is a parabola, and the ball stays where it lands.',
      params,
      duration: landing + 0.5,
      compare: {
        x: { unit: 'm', tolerance: 0.15, expected: (t) => across * Math.min(t, landing) },
        y: { unit: 'm', tolerance: 0.15, expected: (t) => Math.max(0, height + up * t - (gravity * t ** 2) / 2) },
        vy: { unit: 'm/s', tolerance: 0.15, expected: (t) => (Math.abs(t - landing) < 0.02 ? null : vy(t)) },
      },
    };
  }

  function fall(): Trial<Params, State> {
    const params = launch({ speed: 0, height: between(150, 200) });
    const { gravity, mass, dragConstant, height } = params;
    const terminal = Math.sqrt((mass * gravity) / dragConstant);
    const y = (t: number): number => height - (terminal ** 2 / gravity) * Math.log(Math.cosh((gravity * t) / terminal));
    return {
      ...common,
      law: 'A dropped ball nears its terminal velocity vt = sqrt(m g / k) as vt tanh(g t / vt).',
      params,
      duration: 5,
      compare: {
        y: { unit: 'm', tolerance: 0.3, expected: y },
        vy: { unit: 'm/s', tolerance: 0.15, expected: (t) => -terminal * Math.tanh((gravity * t) / terminal) },
      },
    };
  }

  function windy(): Trial<Params, State> {
    // A headwind: a tailwind can match the ball's own speed, which leaves x and y uncoupled.
    const params = launch({ wind: -between(4, 8), height: between(40, 50) });
    const { gravity, mass, dragConstant, wind, speed, angle, height } = params;
    const start = { x: 0, y: height, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
    const motion = solve(start, ({ vx, vy }) => {
      const slowing = (dragConstant / mass) * Math.hypot(vx - wind, vy);
      return { x: vx, y: vy, vx: slowing * (wind - vx), vy: -slowing * vy - gravity };
    });
    return {
      ...common,
      law: 'Drag acts against the velocity relative to the wind, which couples x and y (reference solution).',
      params,
      duration: 3,
      compare: {
        x: { unit: 'm', tolerance: 0.15, expected: (t) => motion(t).x },
        y: { unit: 'm', tolerance: 0.15, expected: (t) => motion(t).y },
        vx: { unit: 'm/s', tolerance: 0.1, expected: (t) => motion(t).vx },
      },
    };
  }

  const shot = launch({ height: 2, dragConstant: 0.01 });
  return {
    trials: { vacuum: vacuum(), fall: fall(), windy: windy() },
    picture: { starts: [shot, { ...shot, angle: shot.angle + 0.4 }], dt: 0.001, duration: 0.7 },
  };
};

export default check;
