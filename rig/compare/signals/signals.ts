// Side signals hint at a cause. They never enter the verdict.
import { traitsOf } from '../../kinds/kinds.js';
import type { Hash } from '../../records/hash.js';
import { rankTest } from '../../stats/rank-test.js';
import { mean } from '../../stats/tally.js';
import type { Side } from '../side.js';
import type { TextFacts } from './read-texts.js';

const SHIFT_LEVEL = 0.01;
const SMALLEST_SHIFT = 0.1;
const EXAMPLES = 3;

export interface Signal {
  id:
    | 'answer_length'
    | 'diff_length'
    | 'file_length'
    | 'reasoning_tokens'
    | 'attempts'
    | 'unexpected_script'
    | 'complexity'
    | 'duplication';
  /** The mean over the tasks of each task's mean; for scripts, the share of answers. Null where it was not reported. */
  baseline: number | null;
  candidate: number | null;
  /** It moved by a tenth or more, and by more than chance. */
  shifted: boolean;
}

export interface Signals {
  measured: Signal[];
  /** The unexpected scripts in the candidate's answers, each with a few draws that show it. */
  scripts: { script: string; answers: number; draws: Hash[] }[];
}

export interface ReadSide extends Side {
  texts: TextFacts[];
}

type Sample = [task: string, value: number | null];
type Sampler = (side: ReadSide) => Sample[];

function samplers(kind: string): [Signal['id'], Sampler][] {
  return [
    ['answer_length', ({ texts }) => texts.map((text) => [text.task, text.answerLength])],
    [
      traitsOf({ kind }).artifact === 'diff' ? 'diff_length' : 'file_length',
      ({ texts }) => texts.map((text) => [text.task, text.artifactLength]),
    ],
    ['reasoning_tokens', ({ answered }) => answered.map((draw) => [draw.task, draw.usage.reasoning])],
    // An import has no attempts to count.
    ['attempts', ({ answered }) => answered.map((draw) => [draw.task, draw.attempts || null])],
    ['unexpected_script', ({ texts }) => texts.map((text) => [text.task, Number(text.scripts.length > 0)])],
    ['complexity', ({ answered }) => answered.map((draw) => [draw.task, draw.trend?.complexity ?? null])],
    ['duplication', ({ answered }) => answered.map((draw) => [draw.task, draw.trend?.duplication ?? null])],
  ];
}

function signalOf(id: Signal['id'], tasks: string[], before: Sample[], after: Sample[]): Signal {
  const byTask = new Map(tasks.map((task) => [task, { baseline: [] as number[], candidate: [] as number[] }]));
  for (const [task, value] of before) if (value !== null) byTask.get(task)?.baseline.push(value);
  for (const [task, value] of after) if (value !== null) byTask.get(task)?.candidate.push(value);

  // Means over different tasks would differ by the tasks alone.
  const onBoth = [...byTask.values()].filter((task) => task.baseline.length > 0 && task.candidate.length > 0);
  const meanOn = (side: 'baseline' | 'candidate'): number | null => {
    const values = (onBoth.length > 0 ? onBoth : [...byTask.values()]).map((task) => task[side]);
    const means = values.filter((each) => each.length > 0).map(mean);
    return means.length > 0 ? mean(means) : null;
  };
  const [baseline, candidate] = [meanOn('baseline'), meanOn('candidate')];
  const moved =
    baseline !== null && candidate !== null && Math.abs(candidate - baseline) >= SMALLEST_SHIFT * Math.abs(baseline);
  return { id, baseline, candidate, shifted: moved && rankTest(onBoth) <= SHIFT_LEVEL };
}

export function sideSignals(baseline: ReadSide, candidate: ReadSide, tasks: string[]): Signals {
  const measured = samplers(baseline.plan.kind)
    .map(([id, sample]) => signalOf(id, tasks, sample(baseline), sample(candidate)))
    .filter((signal) => signal.baseline !== null || signal.candidate !== null);
  const compared = new Set(tasks);
  const texts = candidate.texts.filter((text) => compared.has(text.task));
  const scripts = [...new Set(texts.flatMap((text) => text.scripts))].sort().map((script) => {
    const draws = texts.filter((text) => text.scripts.includes(script)).map((text) => text.draw);
    return { script, answers: draws.length, draws: draws.slice(0, EXAMPLES) };
  });
  return { measured, scripts };
}
