import type { PhysicsCheck, Trial } from 'keepbench';

type Params = Record<'mass' | 'stiffness' | 'damping' | 'driveForce' | 'driveFrequency' | 'x' | 'velocity', number>;
type State = Record<'x' | 'velocity' | 'energy', number>;

/** The steady response to the drive, plus the free motion that meets the initial conditions. */
function exactPosition(params: Params): (t: number) => number {
  const { mass, stiffness, damping, driveForce } = params;
  const drive = 2 * Math.PI * params.driveFrequency;
  const [reactive, resistive] = [stiffness - mass * drive ** 2, damping * drive];
  const gain = driveForce / (reactive ** 2 + resistive ** 2);
  const decay = damping / (2 * mass);
  const discriminant = stiffness / mass - decay ** 2;
  const rate = Math.sqrt(Math.abs(discriminant));
  const [even, odd] = discriminant > 0 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
  const a = params.x - gain * reactive;
  const b = (params.velocity - gain * resistive * drive + decay * a) / rate;
  return (t) =>
    gain * (reactive * Math.cos(drive * t) + resistive * Math.sin(drive * t)) +
    Math.exp(-decay * t) * (a * even(rate * t) + b * odd(rate * t));
}

function trial(law: string, params: Params, duration: number): Trial<Params, State> {
  const x = exactPosition(params);
  const velocity = (t: number): number => (x(t + 1e-5) - x(t - 1e-5)) / 2e-5;
  const energy = (t: number): number => (params.mass * velocity(t) ** 2 + params.stiffness * x(t) ** 2) / 2;
  const peak = (value: (t: number) => number): number =>
    Math.max(...Array.from({ length: 200 }, (_, index) => Math.abs(value((duration * index) / 200))));
  return {
    law,
    params,
    shape: { x: 0, velocity: 0, energy: 0 },
    dt: 0.0002,
    duration,
    compare: {
      x: { unit: 'm', tolerance: 0.015 * peak(x), expected: x },
      velocity: { unit: 'm/s', tolerance: 0.015 * peak(velocity), expected: velocity },
      energy: { unit: 'J', tolerance: 0.025 * peak(energy), expected: energy },
    },
  };
}

const check: PhysicsCheck<Params, State> = ({ between }) => {
  /** The drive's frequency is `tuning` times the natural one. */
  function oscillator(dampingRatio: number, driveForce: number, tuning: number): Params {
    const [mass, stiffness] = [between(1.5, 2.5), between(20, 40)];
    return {
      mass,
      stiffness,
      damping: 2 * dampingRatio * Math.sqrt(mass * stiffness),
      driveForce,
      driveFrequency: (tuning * Math.sqrt(stiffness / mass)) / (2 * Math.PI),
      x: between(0.3, 0.6),
      velocity: between(-2, -1),
    };
  }

  const ringing = oscillator(between(0.05, 0.12), 0, 1);
  return {
    trials: {
      ringing: trial('Left alone, the block rings down as a decaying cosine.', ringing, 4),
      resonance: trial(
        'Driven near its natural frequency, it builds up to the resonant amplitude and phase.',
        oscillator(between(0.08, 0.15), between(6, 10), between(0.9, 1.1)),
        6,
      ),
      overdamped: trial(
        'Overdamped, it creeps from its start into a lagging response to the drive.',
        oscillator(between(1.3, 2), between(15, 25), between(0.5, 0.8)),
        4,
      ),
    },
    picture: {
      starts: [
        { ...ringing, velocity: 0 },
        { ...ringing, x: -ringing.x, velocity: 0 },
      ],
      dt: 0.001,
      duration: 0.6,
    },
  };
};

export default check;
