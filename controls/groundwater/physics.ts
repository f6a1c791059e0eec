import type { PhysicsCheck, Trial } from 'keepbench';

interface Params {
  gravity: number;
  waterDensity: number;
  bodyDensity: number;
  bodyHeight: number;
  bodyArea: number;
  dragCoefficient: number;
  groundwaterLevel: number;
  riseRate: number;
  y: number;
  velocity: number;
}
type State = Record<'y' | 'velocity' | 'groundwaterLevel' | 'pressure', number>;

const SURFACE = 10;
const common = { shape: { y: 0, velocity: 0, groundwaterLevel: 0, pressure: 0 }, dt: 0.0005 };

const check: PhysicsCheck<Params, State> = ({ between, solve }) => {
  function site(densityRatio: number, start: Partial<Params>): Params {
    const waterDensity = between(900, 1300);
    return {
      gravity: between(7, 12),
      waterDensity,
      bodyDensity: Math.round(waterDensity * densityRatio),
      bodyHeight: between(1.2, 1.8),
      bodyArea: between(1.5, 4),
      dragCoefficient: between(1.4, 2.4),
      groundwaterLevel: 9,
      riseRate: 0,
      y: 0,
      velocity: 0,
      ...start,
    };
  }

  function sinking(): Trial<Params, State> {
    const params = site(between(1.5, 2.2), { y: between(5, 7) });
    const { gravity, waterDensity, bodyDensity, bodyHeight, dragCoefficient } = params;
    const pull = gravity * (1 - waterDensity / bodyDensity);
    const terminal = Math.sqrt((2 * pull * bodyDensity * bodyHeight) / (waterDensity * dragCoefficient));
    const unstopped = (t: number): number =>
      params.y - (terminal ** 2 / pull) * Math.log(Math.cosh((pull * t) / terminal));
    function velocity(t: number): number | null {
      if (Math.abs(unstopped(t)) < 0.05) return null;
      return unstopped(t) > 0 ? -terminal * Math.tanh((pull * t) / terminal) : 0;
    }
    return {
      ...common,
      law: 'A dense block sinks as v = -vt tanh(a t / vt) toward its terminal velocity vt, and stops on the floor.',
      params,
      duration: 5,
      compare: {
        y: { unit: 'm', tolerance: 0.03, expected: (t) => Math.max(0, unstopped(t)) },
        velocity: { unit: 'm/s', tolerance: 0.04, expected: velocity },
      },
    };
  }

  function bobbing(): Trial<Params, State> {
    const ratio = between(0.4, 0.6);
    const swing = between(0.25, 0.4);
    const still = site(ratio, { groundwaterLevel: between(4, 7), dragCoefficient: 0 });
    const draught = (still.bodyHeight * still.bodyDensity) / still.waterDensity;
    const params = { ...still, y: still.groundwaterLevel - draught + swing };
    const frequency = Math.sqrt(params.gravity / draught);
    const y = (t: number): number => params.y - swing * (1 - Math.cos(frequency * t));
    const pressure = (t: number): number => params.waterDensity * params.gravity * (params.groundwaterLevel - y(t));
    return {
      ...common,
      law: 'Without drag, a floating block bobs about its Archimedes draught d with angular frequency sqrt(g / d).',
      params,
      duration: 3,
      compare: {
        y: { unit: 'm', tolerance: 0.015, expected: y },
        pressure: { unit: 'Pa', tolerance: 250, expected: pressure },
      },
    };
  }

  function integrated(law: string, params: Params, duration: number): Trial<Params, State> {
    const { gravity, waterDensity, bodyDensity, bodyHeight, dragCoefficient } = params;
    const level = (t: number): number => Math.min(SURFACE, params.groundwaterLevel + params.riseRate * t);
    const motion = solve({ y: params.y, velocity: params.velocity }, ({ y, velocity }, t) => {
      const fraction = Math.min(1, Math.max(0, (level(t) - y) / bodyHeight));
      const resistance = (dragCoefficient * velocity * Math.abs(velocity)) / (2 * bodyHeight);
      const acceleration = (waterDensity / bodyDensity) * fraction * (gravity - resistance) - gravity;
      return { y: velocity, velocity: y <= 0 ? Math.max(0, acceleration) : acceleration };
    });
    const pressure = (t: number): number => waterDensity * gravity * Math.max(0, level(t) - motion(t).y);
    return {
      ...common,
      law,
      params,
      duration,
      compare: {
        y: { unit: 'm', tolerance: 0.03, expected: (t) => motion(t).y },
        groundwaterLevel: { unit: 'm', tolerance: 0.01, expected: level },
        pressure: { unit: 'Pa', tolerance: 500, expected: pressure },
      },
    };
  }

  const flooded = site(between(0.4, 0.7), { groundwaterLevel: between(0.1, 0.3), riseRate: between(1.4, 1.8) });
  const dropped = site(between(0.4, 0.7), { groundwaterLevel: 5, y: between(6, 7), velocity: between(-2, -1) });
  const deep = site(1.5, { y: 6.5 });
  return {
    trials: {
      sinking: sinking(),
      bobbing: bobbing(),
      rising: integrated(
        'The block lifts off once buoyancy exceeds its weight, and rides up (reference solution).',
        flooded,
        8,
      ),
      dropped: integrated(
        'A dropped block plunges, and drag settles it at the surface (reference solution).',
        dropped,
        4,
      ),
    },
    picture: { starts: [deep, { ...deep, y: 3.5 }], dt: 0.001, duration: 1.2 },
  };
};

export default check;
