// A tiny made-up task: guess a square root, for as many correct digits as can be had.
import type { MeasuredCheck } from '../check.js';

interface State {
  root: number;
  notes: number[];
}

const check: MeasuredCheck<{ square: number }, State> = ({ between, upTo, rule }) => {
  const trial = (square: number, read: 'always' | 'last') => ({
    params: { square },
    steps: Array.from({ length: 32 }, () => 0.0625),
    read,
    shape: { root: 0, notes: upTo(40, 0) },
    judge(states: State[]) {
      const root = states.at(-1)?.root ?? 0;
      rule(root > 0, 'The root is not positive.');
      const value = Math.min(12, -Math.log10(Math.abs(root * root - square) / square));
      return { value, summary: `${value.toFixed(1)} digits` };
    },
  });
  return {
    trials: { small: trial(between(2, 3), 'always'), large: trial(between(50, 60), 'last') },
    combine: 'mean',
    describe: (value) => `${value.toFixed(1)} digits`,
  };
};
export default check;
