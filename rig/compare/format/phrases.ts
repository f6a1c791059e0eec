// The wording that the terminal, Markdown, JUnit and the site share.

import { shortId } from '../../records/hash.js';
import { counted, NO_VALUE, percent } from '../../report/wording.js';
import { drawnOnBothSides, mean } from '../../stats/tally.js';
import type { Changes, Source } from '../changes.js';
import type { SideSummary } from '../comparison.js';
import { levelText, pointsText } from '../figures.js';
import type { Signal, Signals } from '../signals/signals.js';
import type { Count, TaskCounts } from '../verdict/decide.js';
import type { GroupResult } from '../verdict/reading.js';
import type { Verdict } from '../verdict/terms.js';
import { yardstickOf } from '../verdict/yardstick.js';

export const VERDICT_WORDS: Record<Verdict, string> = {
  worse: 'worse',
  not_worse: 'not worse',
  inconclusive: 'inconclusive',
};

export const SOURCE_WORDS: Record<Source, string> = { model: 'The model', serving: 'The serving', you: 'You' };

export const SIGNAL_WORDS: Record<Signal['id'], string> = {
  answer_length: 'Answer length, characters',
  diff_length: 'Diff length, characters',
  file_length: 'File length, characters',
  reasoning_tokens: 'Reasoning tokens',
  attempts: 'Attempts a draw',
  unexpected_script: 'Answers with an unexpected script',
  complexity: 'Complexity, branches added',
  duplication: 'Duplication, repeated lines added',
};

export const groupName = ({ area }: GroupResult): string => area ?? 'All tasks';

export function sideName({ model, run, name, createdAt }: SideSummary): string {
  return `${model}, run ${shortId(run)}${name ? ` (${name})` : ''}, ${createdAt.slice(0, 10)}`;
}

export function floorText({ floor, by }: GroupResult): string {
  return floor ? `${levelText({ by }, floor.floor)} ${floor.state}` : NO_VALUE;
}

export function groupVerdictText(group: GroupResult, overall: GroupResult): string {
  const ownMargin = group.margin === overall.margin ? '' : ` (margin ${pointsText(group.margin)})`;
  return VERDICT_WORDS[group.verdict] + ownMargin;
}

export function countText({ passed, n, planned, indices }: Count): string {
  if (n === 0) return 'no result';
  const result = indices
    ? `${levelText({ by: 'index' }, mean(indices))} in ${counted(n, 'draw')}`
    : `${passed} of ${n}`;
  return `${result}${n < planned ? `, ${planned - n} with no result` : ''}`;
}

/** Null without a result on both sides. */
export function taskDifference(task: TaskCounts): number | null {
  const { level } = yardstickOf([task]);
  return drawnOnBothSides(task) ? level([task.candidate]) - level([task.baseline]) : null;
}

export function largestDropFirst(tasks: readonly TaskCounts[]): TaskCounts[] {
  return tasks.toSorted((a, b) => (taskDifference(a) ?? 0) - (taskDifference(b) ?? 0));
}

export function signalText({ id }: Signal, value: number | null): string {
  if (value === null) return NO_VALUE;
  if (id === 'unexpected_script') return percent(value);
  return ['attempts', 'complexity', 'duplication'].includes(id) ? value.toFixed(2) : String(Math.round(value));
}

export function shiftText({ shifted, baseline, candidate }: Signal): string {
  if (!shifted) return '';
  return (candidate ?? 0) > (baseline ?? 0) ? 'up' : 'down';
}

export function scriptText({ script, answers }: Signals['scripts'][number]): string {
  return `Unexpected in ${counted(answers, 'answer')} of the candidate: ${script}.`;
}

export function changeNotes({ found, unknown }: Changes): string[] {
  return [
    ...(found.length === 0 ? ['The records show no change in the model, its serving or your set-up.'] : []),
    ...(unknown.length > 0
      ? [`Not in the records of both runs, so a change would not show: ${unknown.join(', ')}.`]
      : []),
  ];
}
