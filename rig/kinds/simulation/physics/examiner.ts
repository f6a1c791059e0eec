// The half of the scorer that calls a check's own code. It runs in a blank sandbox page and gives back plain data.
import type { Comparison, Experiment, PhysicsCheck, Trial } from './check.js';
import type { Plan, PlannedTrial, Readings, Recording } from './plan.js';
import { physicsTools } from './tools.js';

type Params = PlannedTrial['params'];
type State = Record<string, unknown>;
export type AnyCheck = PhysicsCheck<Params, State>;

const INTERVALS = 60;

function experimentOf(check: AnyCheck, seed: number[]): Experiment<Params, State> {
  if (typeof check !== 'function') throw new TypeError('its default export is not a function');
  const experiment = check(physicsTools(seed));
  if (!experiment?.trials || !experiment.picture) throw new TypeError('it must return { trials, picture }');
  return experiment;
}

function stepsOf({ dt, duration }: { dt: number; duration: number }): number {
  if (!(dt > 0 && duration >= dt)) throw new RangeError(`dt is ${dt} and duration ${duration}; 0 < dt <= duration`);
  return Math.floor(duration / dt);
}

function scheduleOf(trial: Trial<Params, State>): { stride: number; times: number[] } {
  const steps = stepsOf(trial);
  const intervals = Math.min(INTERVALS, steps);
  const stride = Math.floor(steps / intervals);
  return { stride, times: Array.from({ length: intervals + 1 }, (_, index) => index * stride * trial.dt) };
}

function fieldsOf(shape: unknown): string[][] {
  if (typeof shape !== 'object' || shape === null) return [[]];
  return Object.entries(shape).flatMap(([key, value]) => fieldsOf(value).map((path) => [key, ...path]));
}

/** The shape, holding these numbers in the order of `fieldsOf`. */
function filled(shape: unknown, numbers: Iterator<number>): unknown {
  if (typeof shape !== 'object' || shape === null) return numbers.next().value;
  if (Array.isArray(shape)) return shape.map((item) => filled(item, numbers));
  return Object.fromEntries(Object.entries(shape).map(([key, value]) => [key, filled(value, numbers)]));
}

/** On its way to the page a NaN would turn into null, and the page would take the blame. */
function sendable(params: Params): Params {
  JSON.stringify(params, (name, value: unknown) => {
    const isPlain =
      typeof value === 'number' ? Number.isFinite(value) : !['undefined', 'function'].includes(typeof value);
    if (isPlain && !ArrayBuffer.isView(value)) return value;
    throw new TypeError(`the parameter "${name}" is not a finite number, text, null, a plain array or an object`);
  });
  return params;
}

function expectedAt(time: number, id: string, comparison: Comparison<State>): number | null {
  const value = comparison.expected(time);
  if (value === null || Number.isFinite(value)) return value;
  throw new RangeError(`${id} expects ${value} at time ${time}`);
}

function measuredAt(time: number, state: State, quantity: string, comparison: Comparison<State>): number | null {
  const value = comparison.measured ? comparison.measured(state, time) : state[quantity];
  if (typeof value !== 'number') throw new TypeError(`${quantity} is measured as ${typeof value}, not as a number`);
  return Number.isFinite(value) ? value : null;
}

/** Every expected value is fixed here, before the page has been asked anything. */
export function planOf(check: AnyCheck, seed: number[]): Plan {
  const { trials, picture } = experimentOf(check, seed);
  return {
    trials: Object.entries(trials).map(([id, trial]) => {
      const params = sendable(trial.params);
      const { stride, times } = scheduleOf(trial);
      if (typeof trial.shape !== 'object' || !trial.compare) throw new TypeError(`${id} needs a shape and compare`);
      const comparisons = Object.entries(trial.compare).map(([quantity, comparison]) => ({
        quantity,
        unit: comparison.unit,
        tolerance: comparison.tolerance,
        expected: times.map((time) => expectedAt(time, `${id}/${quantity}`, comparison)),
      }));
      const { law, dt } = trial;
      return { id, law, params, dt, stride, times, fields: fieldsOf(trial.shape), comparisons };
    }),
    picture: {
      starts: [sendable(picture.starts[0]), sendable(picture.starts[1])],
      dt: picture.dt,
      steps: stepsOf(picture),
    },
  };
}

/** The check only ever sees states of its own shape, so whatever it throws is its own fault and not the page's. */
export function readingsOf(check: AnyCheck, seed: number[], recordings: Recording[]): Readings {
  return Object.values(experimentOf(check, seed).trials).map((trial, index) => {
    const states = (recordings[index]?.rows ?? []).map((row) => filled(trial.shape, row.values()) as State);
    const { times } = scheduleOf(trial);
    return Object.entries(trial.compare).map(([quantity, comparison]) =>
      times.map((time, sample) => {
        const state = states[sample];
        return state ? measuredAt(time, state, quantity, comparison) : null;
      }),
    );
  });
}
