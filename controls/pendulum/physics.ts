import type { PhysicsCheck, Trial } from 'keepbench';

type Params = Record<'gravity' | 'length' | 'mass' | 'damping' | 'angle' | 'angularVelocity', number>;
type State = Record<'angle' | 'angularVelocity' | 'energy', number>;

const common = { shape: { angle: 0, angularVelocity: 0, energy: 0 }, dt: 0.0002, duration: 4 };

/** The complete elliptic integral of the first kind, by the arithmetic-geometric mean. */
function ellipticK(modulus: number): number {
  let [a, b] = [1, Math.sqrt(1 - modulus ** 2)];
  for (let round = 0; round < 8; round++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return Math.PI / (2 * a);
}

/** The exact swing from rest, as the Fourier series of Jacobi's solution. */
function exactAngle({ gravity, length, angle }: Params, t: number): number {
  const quarter = ellipticK(Math.sin(angle / 2));
  const nome = Math.exp((-Math.PI * ellipticK(Math.cos(angle / 2))) / quarter);
  const phase = (Math.PI * Math.sqrt(gravity / length) * t) / (2 * quarter);
  let sum = 0;
  for (let n = 0; n < 12; n++) {
    const odd = 2 * n + 1;
    sum += ((-1) ** n * nome ** (odd / 2) * Math.cos(odd * phase)) / (odd * (1 + nome ** odd));
  }
  return 8 * sum;
}

function energyOf({ gravity, length, mass }: Params, angle: number, angularVelocity: number): number {
  return mass * length * ((length * angularVelocity ** 2) / 2 + gravity * (1 - Math.cos(angle)));
}

const check: PhysicsCheck<Params, State> = ({ between, pick, solve }) => {
  const pendulum = (changes: Partial<Params>): Params => ({
    gravity: between(7, 12),
    length: between(1.3, 1.9),
    mass: between(1.5, 3),
    damping: 0,
    angle: between(1.8, 2.5),
    angularVelocity: 0,
    ...changes,
  });

  function integrated(law: string, params: Params): Trial<Params, State> {
    const { gravity, length, mass, damping } = params;
    const motion = solve({ angle: params.angle, speed: params.angularVelocity }, ({ angle, speed }) => ({
      angle: speed,
      speed: -(gravity / length) * Math.sin(angle) - (damping * speed) / (mass * length ** 2),
    }));
    const energy = (t: number): number => energyOf(params, motion(t).angle, motion(t).speed);
    return {
      ...common,
      law,
      params,
      compare: {
        angle: { unit: 'rad', tolerance: 0.04, expected: (t) => motion(t).angle },
        angularVelocity: { unit: 'rad/s', tolerance: 0.1, expected: (t) => motion(t).speed },
        energy: { unit: 'J', tolerance: 0.015 * energy(0), expected: energy },
      },
    };
  }

  const free = pendulum({});
  const energy = energyOf(free, free.angle, 0);
  return {
    trials: {
      swing: {
        ...common,
        law: "An undamped swing from above the horizontal follows Jacobi's elliptic solution, and keeps its energy.",
        params: free,
        compare: {
          angle: { unit: 'rad', tolerance: 0.04, expected: (t) => exactAngle(free, t) },
          energy: { unit: 'J', tolerance: 0.015 * energy, expected: () => energy },
        },
      },
      damped: integrated(
        "The pivot's torque drains the swing (reference solution).",
        pendulum({ damping: between(1.5, 3), angle: -between(1.2, 2), angularVelocity: between(0.5, 1.5) }),
      ),
      looping: integrated(
        'With enough energy the pendulum goes over the top, turn after turn (reference solution).',
        pendulum({ angle: between(-1, 1), angularVelocity: pick([-1, 1]) * between(7.5, 8.5) }),
      ),
    },
    picture: {
      starts: [
        { ...free, angle: 1 },
        { ...free, angle: -1 },
      ],
      dt: 0.001,
      duration: 0.25,
    },
  };
};

export default check;
