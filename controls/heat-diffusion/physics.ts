import type { PhysicsCheck, Trial } from 'keepbench';

type Metals = Record<'length' | 'leftConductivity' | 'rightConductivity' | 'leftCapacity' | 'rightCapacity', number>;
type Rod = Metals & { leftEnd: number | null; rightEnd: number | null; cooling: number; ambient: number };
type State = { temperature: number[] };
type Params = Rod & State;

/** The temperature at a time, at a place from 0 (the left end) to 1. */
type Profile = (place: number, t: number) => number;

const CELLS = 100;
const placeOf = (cell: number): number => (cell + 0.5) / CELLS;
const sampled = (profile: Profile): number[] => Array.from({ length: CELLS }, (_, cell) => profile(placeOf(cell), 0));

/** Samples before `from` are not compared. */
function against(exact: Profile, from: number, probe: number): Pick<Trial<Params, State>, 'shape' | 'compare'> {
  const worst = ({ temperature }: State, t: number): number =>
    Math.max(...temperature.map((value, cell) => Math.abs(value - exact(placeOf(cell), t))));
  return {
    shape: { temperature: sampled(exact) },
    compare: {
      probe: {
        unit: '°C',
        tolerance: 1,
        measured: (state) => state.temperature[probe] ?? Number.NaN,
        expected: (t) => (t < from ? null : exact(placeOf(probe), t)),
      },
      'largest-error': { unit: '°C', tolerance: 1.5, measured: worst, expected: (t) => (t < from ? null : 0) },
    },
  };
}

const check: PhysicsCheck<Params, State> = ({ between, solve }) => {
  const errorFunction = solve({ value: 0 }, (_, x) => ({ value: (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) }), 0.01);
  const erf = (x: number): number => errorFunction(Math.min(x, 6)).value;
  const rod = (changes: Partial<Rod>): Rod => ({
    length: between(0.09, 0.12),
    leftConductivity: between(250, 350),
    rightConductivity: between(90, 130),
    leftCapacity: between(3.2e6, 3.8e6),
    rightCapacity: between(1.6e6, 2e6),
    leftEnd: null,
    rightEnd: null,
    cooling: 0,
    ambient: between(10, 25),
    ...changes,
  });

  function fading(): Trial<Params, State> {
    const base = rod({ cooling: between(1e5, 2e5) });
    const { length, leftConductivity, leftCapacity, cooling, ambient } = base;
    const [excess, ripple] = [between(35, 45), between(25, 35)];
    const spreading = (leftConductivity / leftCapacity) * ((2 * Math.PI) / length) ** 2;
    const exact: Profile = (place, t) =>
      ambient +
      Math.exp((-cooling * t) / leftCapacity) *
        (excess + ripple * Math.exp(-spreading * t) * Math.cos(2 * Math.PI * place));
    return {
      ...against(exact, 0, 5),
      law: 'In one insulated metal a cosine fades at the rate alpha k^2, while the whole rod cools exponentially.',
      params: {
        ...base,
        rightConductivity: leftConductivity,
        rightCapacity: leftCapacity,
        temperature: sampled(exact),
      },
      dt: 0.02,
      duration: 12,
    };
  }

  function contact(): Trial<Params, State> {
    const params = rod({});
    const [hot, cold] = [between(75, 90), between(10, 20)];
    const left = Math.sqrt(params.leftConductivity * params.leftCapacity);
    const right = Math.sqrt(params.rightConductivity * params.rightCapacity);
    const joint = (left * hot + right * cold) / (left + right);
    const exact: Profile = (place, t) => {
      const [far, diffusivity] =
        place < 0.5
          ? [hot, params.leftConductivity / params.leftCapacity]
          : [cold, params.rightConductivity / params.rightCapacity];
      return joint + (far - joint) * erf((Math.abs(place - 0.5) * params.length) / (2 * Math.sqrt(diffusivity * t)));
    };
    return {
      ...against(exact, 0.8, 56),
      law: 'Where a hot metal meets a cold one, the joint holds their mean weighted by effusivity, with an error function on each side.',
      params: { ...params, temperature: sampled(exact) },
      dt: 0.01,
      duration: 1.6,
    };
  }

  function steady(): Trial<Params, State> {
    const [hot, cold] = [between(75, 90), between(10, 20)];
    const params = rod({ leftEnd: hot, rightEnd: cold });
    const { leftConductivity: left, rightConductivity: right } = params;
    const joint = (left * hot + right * cold) / (left + right);
    const exact: Profile = (place) => joint + ((place < 0.5 ? hot : cold) - joint) * Math.abs(2 * place - 1);
    return {
      ...against(exact, 110, 49),
      law: 'Between held ends the rod settles to two straight lines that carry the same flux.',
      params: { ...params, temperature: sampled(() => (hot + cold) / 2) },
      dt: 0.1,
      duration: 130,
    };
  }

  const ripple = fading();
  const inverted = ripple.params.temperature.map((value) => 110 - value);
  return {
    trials: { fading: ripple, contact: contact(), steady: steady() },
    picture: { starts: [ripple.params, { ...ripple.params, temperature: inverted }], dt: 0.02, duration: 2 },
  };
};

export default check;
