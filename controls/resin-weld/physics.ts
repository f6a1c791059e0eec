import type { ChallengeTools, MeasuredCheck, MeasuredTrial } from 'keepbench';
import { apart, type Point } from './complex.js';
import { combined, largest, list } from './numerics.js';
import { drawRun, type Params, PROBES } from './run.js';
import { SCENES, type Scene } from './scenes.js';

interface State {
  distances: number[];
}

const MOST_DIGITS = 12;
/** How far distances may stray from what any outline could give, in metres. */
const SLACK = 0.02;

function fitAnOutline(probes: Point[], distances: number[]): boolean {
  const readings = probes.map((probe, index) => ({ probe, distance: distances[index] ?? 0 }));
  return readings.every((one) =>
    readings.every((other) => one.distance - other.distance <= apart(one.probe, other.probe) + SLACK),
  );
}

function trial(scene: Scene, tools: ChallengeTools): MeasuredTrial<Params, State> {
  const { steps, solved } = drawRun(scene, tools);
  return {
    // The probes are placed by the later outlines, so these cost as much as the solution.
    get params() {
      return solved().params;
    },
    steps,
    read: 'always',
    shape: { distances: list(PROBES, () => 0) },
    judge(states) {
      const reported = states.slice(1).map((state) => state.distances);
      for (const [moment, distances] of reported.entries()) {
        tools.rule(
          fitAnOutline(solved().params.probes, distances),
          `After step ${moment + 1}, two probes' distances differ by over ${SLACK} m more than the probes are apart.`,
        );
        tools.rule(
          combined(distances, -1, reported[moment - 1] ?? distances).every((growth) => growth <= SLACK),
          `In step ${moment + 1}, the resin draws back from a probe by more than ${SLACK} m.`,
        );
      }
      const errors = solved()
        .distances()
        .map((exact, moment) => largest(combined(exact, -1, reported[moment] ?? [])));
      const error = largest(errors);
      const digits = Math.max(0, Math.min(MOST_DIGITS, -Math.log10(error)));
      const worst = `${error.toExponential(1)} m, after step ${errors.indexOf(error) + 1}`;
      return { value: digits, summary: `${digits.toFixed(2)} digits: the largest error is ${worst}` };
    },
  };
}

const check: MeasuredCheck<Params, State> = (tools) => ({
  trials: Object.fromEntries(Object.entries(SCENES).map(([name, scene]) => [name, trial(scene, tools)])),
  combine: 'mean',
  describe: (value) => `${value.toFixed(2)} digits of accuracy, on average over three scenes`,
});

export default check;
