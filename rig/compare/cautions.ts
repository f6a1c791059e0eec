import { shortId } from '../records/hash.js';
import type { Counts } from '../report/results.js';
import { counted, countsText } from '../report/wording.js';
import { ADVISED_DRAWS } from '../stats/power.js';
import { drawnOnBothSides } from '../stats/tally.js';
import { listed } from './listed.js';
import type { Side } from './side.js';
import type { TaskCounts } from './verdict/decide.js';

type Role = 'baseline' | 'candidate';

function sideCautions(role: Role, side: Side, counts: Counts, tasks: TaskCounts[]): string[] {
  const fewest = Math.min(...tasks.map((task) => task[role].planned));
  const versions = new Set(side.answered.flatMap((draw) => draw.served.model ?? []));
  const cells = [...side.tasks.values()].flatMap((task) => [...task.cells.values()]);
  const repeated = cells.filter((cell) => cell.valid.count > 1);
  const run = shortId(side.run);
  const remedies = [
    counts.errors + counts.pending > 0 && `\`keepbench resume ${run}\` draws what is missing.`,
    counts.unscored > 0 && `\`keepbench rescore ${run}\` scores what is unscored.`,
    counts.invalid > 0 && side.plan.suite.cutoffs === 'invalid' && 'A higher `--max-tokens` avoids cut-offs.',
  ].filter(Boolean);
  return [
    side.model.endpoint === 'sample' && `The ${role} holds replayed samples. No model was asked.`,
    side.plan.origin === 'imported' && `The ${role} was imported, and its origin cannot be verified.`,
    fewest < ADVISED_DRAWS &&
      `The ${role} has ${counted(fewest, 'draw')} a task. Use at least ${ADVISED_DRAWS}: answers vary, even at temperature 0.`,
    counts.judged < counts.planned &&
      `The ${role} has draws with no result: ${countsText(counts)}. ${remedies.join(' ')}`.trim(),
    versions.size > 1 && `The ${role} was answered by more than one version: ${listed([...versions].sort())}.`,
    repeated.length > 0 &&
      repeated.every((cell) => cell.allAnswersAlike) &&
      `The ${role} gave the same answer on every draw of a task. If a cache replays it, the intervals are too narrow.`,
  ].filter((caution) => typeof caution === 'string');
}

/** What a reader must know before trusting the verdict. */
export function cautionsFor(sides: Record<Role, Side>, totals: Record<Role, Counts>, tasks: TaskCounts[]): string[] {
  const { baseline, candidate } = sides;
  const cautions = [
    ...sideCautions('baseline', baseline, totals.baseline, tasks),
    ...sideCautions('candidate', candidate, totals.candidate, tasks),
  ];
  if (baseline.run === candidate.run && baseline.model.id === candidate.model.id) {
    cautions.unshift('Both sides are the very same draws, so this says nothing about a change.');
  }
  const leftOut = tasks.filter((task) => !drawnOnBothSides(task)).map(({ task }) => task);
  if (leftOut.length > 0) cautions.push(`Left out, for want of a result on one side or both: ${listed(leftOut)}.`);
  return cautions;
}
