import type { Comparison } from '../../../compare/comparison.js';
import { levelText, pointsText, pText, rangeText, rateText, signed } from '../../../compare/figures.js';
import {
  countText,
  groupName,
  SIGNAL_WORDS,
  shiftText,
  signalText,
  taskDifference,
  VERDICT_WORDS,
} from '../../../compare/format/phrases.js';
import type { Signal } from '../../../compare/signals/signals.js';
import type { TaskCounts } from '../../../compare/verdict/decide.js';
import type { GroupResult } from '../../../compare/verdict/reading.js';
import type { Verdict } from '../../../compare/verdict/terms.js';
import type { Hash } from '../../../records/hash.js';
import type { ModelTotal } from '../../../report/results.js';
import { countsText } from '../../../report/wording.js';
import { type Marked, marked } from '../../mark.js';
import { count, keyFor, levelTexts, sentences } from './formats.js';

/** `models` are the baseline's and the candidate's. `comparison` is null where the two cannot be compared. */
export function comparisonPage(scope: string, models: string[], comparison: Comparison | null): Marked {
  return marked(['comparison', scope], {
    baseline: models[0],
    candidate: models[1],
    headline: comparison?.headline ?? 'Not compared.',
    margin: comparison && pointsText(comparison.overall.margin),
    ...sentences('reason', comparison?.reasons ?? []),
  });
}

export function effect(scope: string, reading: 'plain' | 'strict', group: GroupResult, index: number): Marked {
  const found = group.effect;
  return marked(['effect', scope, `${reading}.${index}`], {
    area: groupName(group),
    tasks: count(found?.tasks ?? 0),
    confidence: found && rateText(found.confidence),
    baseline: found && levelText(group, found.baseline),
    candidate: found && levelText(group, found.candidate),
    change: found ? signed(found.difference.estimate) : 'no result',
    interval: found && rangeText(found.difference),
    p: found && pText(found.p),
    verdict: VERDICT_WORDS[group.verdict],
  });
}

export function pairedTask(scope: string, row: TaskCounts): Marked {
  const difference = taskDifference(row);
  return marked(['paired', scope, keyFor('task', row.task)], {
    task: row.task,
    baseline: countText(row.baseline),
    candidate: countText(row.candidate),
    change: difference !== null && signed(difference),
  });
}

export function signal(scope: string, row: Signal): Marked {
  return marked(['signal', scope, row.id], {
    name: SIGNAL_WORDS[row.id],
    baseline: signalText(row, row.baseline),
    candidate: signalText(row, row.candidate),
    shift: shiftText(row),
  });
}

/** One run in a model's history. `scope` is the model as addresses spell it. */
export function historyStep(scope: string, run: Hash, total: ModelTotal, verdict: Verdict | undefined): Marked {
  return marked(['step', scope, run], {
    ...levelTexts(total),
    counts: countsText(total),
    verdict: verdict && VERDICT_WORDS[verdict],
  });
}
