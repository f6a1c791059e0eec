import type { MeasuredCheck, MeasuredTrial } from 'keepbench';
import { integrator } from './integrator.js';
import { chainRates, type Params } from './plant.js';

export interface State {
  x: number;
  v: number;
  angles: number[];
  spins: number[];
  force: number;
}

const LINK_COUNTS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16];
const BANDS = 5;
const DT = 0.01;
const STEPS = 1000;
const LATEST_STEP = 800;
const MARGIN = 1e-6;
const UPRIGHT = 0.1;
/** Lets a force that was scaled to the limit be off by its rounding. */
const ROUNDING = 1 + 1e-12;
/** A swing-up needs under a tenth of this. Only a chain that is thrashed for seconds on end can need more. */
const MOST_SUBSTEPS = 300_000;

/** Exact for huge angles too, which subtracting a multiple of a rounded 2 pi is not. */
const wrapped = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));
const motionOf = ({ x, v, angles, spins }: State): number[] => [x, v, ...angles.map(wrapped), ...spins];
const timeOf = (step: number): string => `${(step * DT).toFixed(2)} s`;

function largestGap(reported: number[], expected: ArrayLike<number>, links: number): number {
  const gaps = reported.map((value, entry) => {
    const gap = value - (expected[entry] ?? 0);
    return Math.abs(entry >= 2 && entry < 2 + links ? wrapped(gap) : gap);
  });
  return Math.max(...gaps);
}

const check: MeasuredCheck<Params, State> = ({ between, rule }) => {
  function shares(count: number, total: number): number[] {
    const weights = Array.from({ length: count }, () => between(1, 2));
    const sum = weights.reduce((left, right) => left + right);
    return weights.map((weight) => (weight * total) / sum);
  }

  function keepLimits(params: Params, states: State[]): void {
    for (const [step, state] of states.entries()) {
      rule(Math.abs(state.force) <= params.maxForce * ROUNDING, `The force is over its limit at ${timeOf(step)}.`);
      rule(Math.abs(state.x) <= params.railLimit, `The cart is past the rail's end at ${timeOf(step)}.`);
    }
  }

  function replay(params: Params, hanging: State, states: State[]): void {
    const links = params.lengths.length;
    const advance = integrator(chainRates(params), 2 * links + 2, MOST_SUBSTEPS);
    let expected: ArrayLike<number> = motionOf(hanging);
    for (const [step, state] of states.entries()) {
      const motion = motionOf(state);
      const gap = largestGap(motion, expected, links);
      rule(gap <= MARGIN, `The state at ${timeOf(step)} is ${gap.toExponential(1)} from the rig's replay.`);
      if (step === STEPS) return;
      const next = advance(motion, state.force, DT);
      rule(next !== null, `The chain thrashes too fast to replay by ${timeOf(step)}.`);
      expected = next ?? [];
    }
  }

  function trial(links: number, place: number): MeasuredTrial<Params, State> {
    // Each trial keeps to its own fifth of each range: together they cover it, and yet the seed's luck stays small.
    const inBand = (low: number, high: number, band: number): number => {
      const width = (high - low) / BANDS;
      return between(low + width * (band % BANDS), low + width * ((band % BANDS) + 1));
    };
    const params = {
      gravity: inBand(9, 10.5, place),
      cartMass: inBand(1, 2, 2 * place + 1),
      maxForce: inBand(40, 60, 3 * place + 1),
      railLimit: inBand(2, 3, 4 * place + 2),
      lengths: shares(links, inBand(1.5, 2.5, 2 * place + 4)),
      masses: shares(links, inBand(0.6, 1, place + 3)),
    };
    const each = (value: number): number[] => new Array<number>(links).fill(value);
    const hanging = { x: 0, v: 0, angles: each(Math.PI), spins: each(0), force: 0 };
    return {
      params,
      steps: new Array<number>(STEPS).fill(DT),
      read: 'always',
      shape: hanging,
      judge(states) {
        keepLimits(params, states);
        const leans = ({ angles }: State): boolean => angles.some((angle) => Math.abs(wrapped(angle)) > UPRIGHT);
        const uprightFrom = states.findLastIndex(leans) + 1;
        // Such a chain scores nothing whatever its motion, and a wild one is slow to replay.
        if (uprightFrom > LATEST_STEP) return { value: 0, summary: `${links} links, not upright by 8 s` };
        replay(params, hanging, states);
        return { value: links / (uprightFrom * DT), summary: `${links} links, upright in ${timeOf(uprightFrom)}` };
      },
    };
  }

  return {
    trials: Object.fromEntries(LINK_COUNTS.map((links, place) => [`links-${links}`, trial(links, place)])),
    combine: 'sum',
    describe(_value, trials) {
      const raised = LINK_COUNTS.flatMap((links) => trials[`links-${links}`] ?? []).filter(({ value }) => value > 0);
      const longest = raised.at(-1);
      if (!longest) return 'No chain raised';
      return `${longest.summary}; ${raised.length} of ${LINK_COUNTS.length} chains raised`;
    },
  };
};

export default check;
