import type { PhysicsCheck, Trial } from 'keepbench';

type Cord = Record<'length' | 'tension' | 'leftDensity' | 'rightDensity' | 'damping', number> & {
  rightEnd: 'fixed' | 'free';
};
type State = { displacement: number[] };
type Params = Cord & State & { velocity: number[] };

/** The displacement at a time, at a place from 0 (the left end) to 1. */
type Wave = (place: number, t: number) => number;

const LAST = 400;
const HEIGHT = 0.1;

/** How much of the string a wave crosses in a second, in its left half. */
const paceOf = ({ tension, leftDensity, length }: Cord): number => Math.sqrt(tension / leftDensity) / length;
const bump = (offset: number, width: number): number => HEIGHT * Math.exp(-((offset / width) ** 2) / 2);

function trial(law: string, cord: Cord, exact: Wave, crossings: number, probe: number): Trial<Params, State> {
  const isPinned = (point: number): boolean => point === 0 || (point === LAST && cord.rightEnd === 'fixed');
  const sampled = (value: (place: number) => number): number[] =>
    Array.from({ length: LAST + 1 }, (_, point) => (isPinned(point) ? 0 : Number(value(point / LAST).toFixed(9))));
  const displacement = sampled((place) => exact(place, 0));
  const velocity = sampled((place) => (exact(place, 1e-5) - exact(place, -1e-5)) / 2e-5);
  const worst = (state: State, t: number): number =>
    Math.max(...state.displacement.map((value, point) => Math.abs(value - exact(point / LAST, t))));
  return {
    law,
    params: { ...cord, displacement, velocity },
    shape: { displacement },
    dt: 0.005,
    duration: crossings / paceOf(cord),
    compare: {
      probe: {
        unit: 'm',
        tolerance: 0.05 * HEIGHT,
        measured: (state) => state.displacement[probe * LAST] ?? Number.NaN,
        expected: (t) => exact(probe, t),
      },
      'largest-error': { unit: 'm', tolerance: 0.05 * HEIGHT, measured: worst, expected: () => 0 },
    },
  };
}

const check: PhysicsCheck<Params, State> = ({ between }) => {
  function uniform(changes: Partial<Cord>): Cord {
    const density = between(0.4, 0.7);
    const cord = { length: between(2, 3), tension: between(2, 4), leftDensity: density, rightDensity: density };
    return { ...cord, damping: 0, rightEnd: 'fixed', ...changes };
  }

  function standing(): Trial<Params, State> {
    const cord = uniform({ damping: between(0.3, 0.5) });
    const decay = cord.damping / (2 * cord.leftDensity);
    const frequency = Math.sqrt((2 * Math.PI * paceOf(cord)) ** 2 - decay ** 2);
    const exact: Wave = (place, t) =>
      HEIGHT * Math.sin(2 * Math.PI * place) * Math.exp(-decay * t) * Math.cos(frequency * t);
    return trial(
      'The second harmonic rings at sqrt(T / mu) / L hertz, and fades as exp(-b t / 2 mu).',
      cord,
      exact,
      3,
      0.25,
    );
  }

  function echo(): Trial<Params, State> {
    const cord = uniform({ rightEnd: 'free' });
    const start = between(0.45, 0.55);
    const exact: Wave = (place, t) => {
      const centre = start + paceOf(cord) * t;
      return bump(place - centre, 0.08) + bump(2 - place - centre, 0.08) - bump(2 + place - centre, 0.08);
    };
    return trial(
      "A pulse returns upright from the free end and inverted from the fixed one (d'Alembert).",
      cord,
      exact,
      1.9,
      0.75,
    );
  }

  function junction(): Trial<Params, State> {
    const light = uniform({});
    const slowing = between(1.5, 1.9);
    const cord = { ...light, rightDensity: light.leftDensity * slowing ** 2 };
    const reflected = (1 - slowing) / (1 + slowing);
    const exact: Wave = (place, t) => {
      const centre = 0.25 + paceOf(cord) * t;
      if (place <= 0.5) return bump(place - centre, 0.05) + reflected * bump(1 - place - centre, 0.05);
      return (1 + reflected) * bump(0.5 + slowing * (place - 0.5) - centre, 0.05);
    };
    return trial('At the heavier half, a pulse splits in the ratio set by the two impedances.', cord, exact, 0.5, 0.5);
  }

  const mode = standing();
  const inverted = mode.params.displacement.map((value) => -value);
  return {
    trials: { standing: mode, echo: echo(), junction: junction() },
    picture: {
      starts: [mode.params, { ...mode.params, displacement: inverted }],
      dt: 0.005,
      duration: 0.38 / paceOf(mode.params),
    },
  };
};

export default check;
