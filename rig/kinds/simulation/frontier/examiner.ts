// The half of the scorer that calls a check's own code. It runs in a blank sandbox page and gives back plain data.
import { physicsTools } from '../physics/tools.js';
import type { Challenge, MeasuredCheck, Reached } from './check.js';
import type { Plan, PlannedTrial, Verdict } from './plan.js';
import { type OpenLists, shapeOf } from './shape.js';

type Params = PlannedTrial['params'];
export type AnyCheck = MeasuredCheck<Params, unknown>;

class BrokenRule extends Error {}

function challengeOf(check: AnyCheck, seed: number[], openLists: OpenLists = new Map()): Challenge<Params, unknown> {
  if (typeof check !== 'function') throw new TypeError('its default export is not a function');
  const challenge = check({
    ...physicsTools(seed),
    upTo(most, item) {
      const list = [item];
      openLists.set(list, most);
      return list;
    },
    rule(holds, broken) {
      if (!holds) throw new BrokenRule(broken);
    },
  });
  if (challenge?.trials && typeof challenge.describe === 'function') return challenge;
  throw new TypeError('it must return { trials, combine, describe }');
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

export function planOf(check: AnyCheck, seed: number[]): Plan {
  const openLists: OpenLists = new Map();
  const { trials, combine } = challengeOf(check, seed, openLists);
  return {
    combine,
    trials: Object.entries(trials).map(([id, { params, steps, read, shape, nothing = 0, judge }]) => {
      if (typeof judge !== 'function') throw new TypeError(`${id} has no judge`);
      return { id, params: sendable(params), steps, read, shape: shapeOf(shape, openLists), nothing };
    }),
  };
}

/** The check only ever sees states of its own shape, so all that it throws, bar a rule, is its own fault. */
export function verdictOf(check: AnyCheck, seed: number[], id: string, states: string): Verdict {
  const trial = challengeOf(check, seed).trials[id];
  if (!trial) throw new TypeError(`it no longer has the trial ${id}`);
  try {
    const { value, summary } = trial.judge(JSON.parse(states));
    if (!Number.isFinite(value)) throw new RangeError(`${id} is judged to have the value ${value}`);
    return { value, summary };
  } catch (error) {
    if (error instanceof BrokenRule) return { broke: error.message };
    throw error;
  }
}

export function summaryOf(
  check: AnyCheck,
  seed: number[],
  value: number,
  trials: Record<string, Reached | null>,
): string {
  return challengeOf(check, seed).describe(value, trials);
}
