import type { PhysicsCheck, Trial } from 'keepbench';

type State = Record<'angle1' | 'angle2' | 'velocity1' | 'velocity2', number>;
type Params = State & Record<'gravity' | 'mass1' | 'mass2' | 'length1' | 'length2' | 'friction', number>;

const common = { shape: { angle1: 0, angle2: 0, velocity1: 0, velocity2: 0 }, dt: 0.00005 };

/** T = (a w1^2 + b w2^2) / 2 + c w1 w2 cos(angle1 - angle2), and V = p (1 - cos angle1) + q (1 - cos angle2). */
function lagrangianOf({
  gravity,
  mass1,
  mass2,
  length1,
  length2,
}: Params): Record<'a' | 'b' | 'c' | 'p' | 'q', number> {
  return {
    a: (mass1 / 3 + mass2) * length1 ** 2,
    b: (mass2 * length2 ** 2) / 3,
    c: (mass2 * length1 * length2) / 2,
    p: (mass1 / 2 + mass2) * gravity * length1,
    q: (mass2 * gravity * length2) / 2,
  };
}

function energyOf(params: Params, { angle1, angle2, velocity1, velocity2 }: State): number {
  const { a, b, c, p, q } = lagrangianOf(params);
  const kinetic = (a * velocity1 ** 2 + b * velocity2 ** 2) / 2 + c * velocity1 * velocity2 * Math.cos(angle1 - angle2);
  return kinetic + p * (1 - Math.cos(angle1)) + q * (1 - Math.cos(angle2));
}

function ratesOf(params: Params, { angle1, angle2, velocity1, velocity2 }: State): State {
  const { a, b, c, p, q } = lagrangianOf(params);
  const [cos, sin] = [c * Math.cos(angle1 - angle2), c * Math.sin(angle1 - angle2)];
  const hinge = params.friction * (velocity1 - velocity2);
  const upper = -sin * velocity2 ** 2 - p * Math.sin(angle1) - hinge;
  const lower = sin * velocity1 ** 2 - q * Math.sin(angle2) + hinge;
  const determinant = a * b - cos ** 2;
  return {
    angle1: velocity1,
    angle2: velocity2,
    velocity1: (b * upper - cos * lower) / determinant,
    velocity2: (a * lower - cos * upper) / determinant,
  };
}

const check: PhysicsCheck<Params, State> = ({ between, solve }) => {
  const rods = (changes: Partial<Params>): Params => ({
    gravity: between(7, 12),
    mass1: between(2, 3),
    mass2: between(1.2, 1.8),
    length1: between(1.3, 1.7),
    length2: between(0.7, 0.9),
    friction: 0,
    ...common.shape,
    ...changes,
  });

  function normalMode(): Trial<Params, State> {
    const amplitude = between(0.008, 0.012);
    const still = rods({});
    const { a, b, c, p, q } = lagrangianOf(still);
    const [quartic, middle] = [a * b - c ** 2, a * q + b * p];
    const squared = (middle + Math.sqrt(middle ** 2 - 4 * quartic * p * q)) / (2 * quartic);
    const params = { ...still, angle1: (amplitude * c * squared) / (p - a * squared), angle2: amplitude };
    const swing = (start: number) => ({
      unit: 'rad',
      tolerance: 0.02 * Math.abs(start),
      expected: (t: number) => start * Math.cos(Math.sqrt(squared) * t),
    });
    return {
      ...common,
      law: 'At small angles the rods swing against each other in the faster normal mode.',
      params,
      duration: 2,
      compare: { angle1: swing(params.angle1), angle2: swing(params.angle2) },
    };
  }

  function integrated(law: string, params: Params, duration: number): Trial<Params, State> {
    const { angle1, angle2, velocity1, velocity2 } = params;
    const motion = solve({ angle1, angle2, velocity1, velocity2 }, (now) => ratesOf(params, now));
    return {
      ...common,
      law,
      params,
      duration,
      compare: {
        angle1: { unit: 'rad', tolerance: 0.02, expected: (t) => motion(t).angle1 },
        angle2: { unit: 'rad', tolerance: 0.04, expected: (t) => motion(t).angle2 },
        velocity2: { unit: 'rad/s', tolerance: 0.25, expected: (t) => motion(t).velocity2 },
      },
    };
  }

  const wild = rods({ angle1: between(1.7, 2.1), angle2: between(2, 2.8) });
  const energy = energyOf(wild, wild);
  return {
    trials: {
      mode: normalMode(),
      swing: integrated(
        "A wide swing follows Lagrange's equations, for a time too short for chaos to show (reference solution).",
        rods({ angle1: between(0.9, 1.2), angle2: between(-0.3, 0.3), velocity1: between(-1, -0.5) }),
        1.2,
      ),
      hinge: integrated(
        'Friction at the hinge acts on both rods, equally and oppositely (reference solution).',
        rods({
          friction: between(0.3, 0.6),
          angle1: -between(0.7, 1),
          angle2: between(0.5, 1),
          velocity2: between(1, 2),
        }),
        2,
      ),
      chaos: {
        ...common,
        law: 'Chaotic motion cannot be predicted, but it keeps its energy.',
        params: wild,
        duration: 3,
        compare: {
          energy: {
            unit: 'J',
            tolerance: 0.025 * energy,
            measured: (state) => energyOf(wild, state),
            expected: () => energy,
          },
        },
      },
    },
    picture: { starts: [wild, { ...wild, angle1: -wild.angle1, angle2: -wild.angle2 }], dt: 0.001, duration: 0.5 },
  };
};

export default check;
