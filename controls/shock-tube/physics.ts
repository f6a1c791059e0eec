import type { ChallengeTools, MeasuredCheck, MeasuredTrial } from 'keepbench';
import { list, sum } from './numerics.js';
import { drawTube, SCENES } from './scenes.js';
import type { Params, Tube } from './tube.js';

interface State {
  masses: number[];
}

const CELLS = 200;
const STEPS = 10;
const MOST_DIGITS = 13;
const MASS_TOLERANCE = 0.01;

function trial(tube: Tube, { rule }: ChallengeTools): MeasuredTrial<Params, State> {
  const dt = tube.duration / STEPS;
  return {
    params: tube.params,
    steps: list(STEPS, () => dt),
    read: 'always',
    shape: { masses: list(CELLS, () => 0) },
    judge(states) {
      const errors = states.slice(1).map(({ masses }, index) => {
        const step = index + 1;
        rule(
          masses.every((mass) => mass > 0),
          `After step ${step}, a mass is not positive.`,
        );
        const exact = tube.masses(step * dt, CELLS);
        const total = sum(exact);
        rule(
          Math.abs(sum(masses) - total) <= MASS_TOLERANCE * total,
          `After step ${step}, the masses add up to ${sum(masses).toPrecision(4)}, but the gas has ${total.toPrecision(4)}.`,
        );
        return sum(exact.map((mass, cell) => Math.abs(mass - (masses[cell] ?? 0)))) / total;
      });
      const error = Math.max(...errors);
      const digits = Math.max(0, Math.min(MOST_DIGITS, -Math.log10(error)));
      const worst = `${error.toExponential(1)} of the mass, after step ${errors.indexOf(error) + 1}`;
      return { value: digits, summary: `${digits.toFixed(2)} digits: the largest error is ${worst}` };
    },
  };
}

const check: MeasuredCheck<Params, State> = (tools) => ({
  trials: Object.fromEntries(
    Object.entries(SCENES).map(([name, scene]) => [name, trial(drawTube(scene, tools), tools)]),
  ),
  combine: 'mean',
  describe: (value) => `${value.toFixed(2)} digits of accuracy, on average over three tubes`,
});

export default check;
