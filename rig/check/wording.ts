// What the terminal and the site say of a baseline or a check, so that both say the same.
import { findGenerator } from '../kinds/competence/generators/generators.js';
import type { Settings } from '../records/plan.js';
import { percent } from '../report/wording.js';
import { MAX_UNANSWERED_SHARE, POWER_LONGER } from './decide/limits.js';
import type { VerdictContent } from './findings.js';

const WEAK_POWER = 0.8;

export const SCOPE =
  'This check is experimental. It judges what the endpoint served during the test, not the precision that its host declares.';

export const USUAL_CAUSES =
  'The usual causes are lower-precision weights, a compressed KV cache, a smaller reasoning budget, other sampling defaults, a faulty chat template or another model. The check cannot tell which.';

export function kindTitle(generator: string): string {
  return findGenerator(generator)?.title ?? generator;
}

export function settingsText(settings: Settings): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
    .join(', ');
}

/** A ratio of lengths, such as "+25%". */
export function change(ratio: number): string {
  const points = Math.round((ratio - 1) * 100);
  return `${points < 0 ? '−' : '+'}${Math.abs(points)}%`;
}

/** Whether the competence test came to a verdict either way. */
export const isDecided = ({ verdict }: VerdictContent): boolean => verdict === 'consistent' || verdict === 'degraded';

export function verdictText(check: VerdictContent): string {
  if (check.verdict === 'not_tested') return `identity ${check.identity.verdict}`;
  return check.indicative && isDecided(check) ? `${check.verdict} (indicative only)` : check.verdict;
}

export function verdictMeaning({ verdict, reasons, items }: VerdictContent): string {
  if (verdict === 'not_tested') return 'Competence was not tested, so this says nothing of how well it answers.';
  if (verdict === 'consistent') return 'It is not measurably worse than the baseline. That does not prove it as good.';
  if (reasons.includes('unanswered')) {
    const unanswered = `${items.planned - items.answered} of ${items.planned} items got no answer`;
    return `${unanswered}. Above ${percent(MAX_UNANSWERED_SHARE)} there is no verdict, since the missing ones may be the hard ones.`;
  }
  if (verdict === 'inconclusive')
    return 'The baseline is right too rarely, and lengths cannot be compared, so no answers could have failed.';
  const faults = reasons.map((reason) => (reason === 'accuracy' ? 'is less accurate' : 'reasons for longer'));
  return `It ${faults.join(' and ')} than the baseline, by more than chance explains.`;
}

function accuracyText({ accuracy: { right, answered, expected, line } }: VerdictContent): string {
  if (answered === 0) return 'No item was answered.';
  const passing =
    line > 0 ? `The line is ${line} (${percent(line / answered)}).` : 'That is too low for a fall to show.';
  return `${right} of ${answered} right (${percent(right / answered)}), where the baseline has ${percent(expected)}. ${passing}`;
}

function lengthText({ length }: VerdictContent): string {
  if (length.state === 'skipped') return `Skipped: the ${length.noCountFrom} gave too few counts of output tokens.`;
  const interval = `99% interval ${change(length.low)} to ${change(length.high)}`;
  return `${change(length.ratio)} output tokens over ${length.counted} answers (${interval}). The line is ${change(length.line)}.`;
}

function identityText({ identity: { verdict, distance, answers, margin } }: VerdictContent): string {
  if (!distance)
    return answers === 0
      ? 'Inconclusive: no open choices were compared.'
      : 'Inconclusive: too few choices repeated or were answered, or most questions got one stock answer.';
  const figures = `distance ${distance.estimate.toFixed(2)} (95% interval ${distance.low.toFixed(2)} to ${distance.high.toFixed(2)}), margin ${margin}`;
  const meaning = {
    confirmed: 'Confirmed: it has the preferences of the baseline',
    mismatch: "Mismatch: its preferences are not the baseline's, as with another model",
    inconclusive: 'Inconclusive: its preferences are neither clearly the same nor clearly different',
  };
  return `${meaning[verdict]}; ${figures}.`;
}

function powerText({ accuracy, length }: VerdictContent): string {
  // No test is certain, whatever rounding says.
  const chance = (power: number): string => percent(Math.min(power, 0.999));
  const fall = `${chance(accuracy.power)} against a fall from ${percent(accuracy.expected)} to ${percent(accuracy.fallTo)} right`;
  if (length.state === 'skipped') return `${fall}.`;
  return `${fall}, and ${chance(length.power)} against reasoning ${percent(POWER_LONGER - 1)} longer.`;
}

/** What each test found, by name. */
export function testResults(check: VerdictContent): [name: string, result: string][] {
  const identity: [string, string] = ['Identity', identityText(check)];
  if (check.verdict === 'not_tested') return [identity];
  const power: [string, string][] = isDecided(check) ? [['Power', powerText(check)]] : [];
  return [['Accuracy', accuracyText(check)], ['Length', lengthText(check)], ...power, identity];
}

function hiddenText({ items, length }: VerdictContent): string {
  const hid = `${items.hiddenReasoning} of ${items.answered} answers hid their reasoning`;
  if (length.state === 'tested') return `${hid}. Output tokens count it all the same.`;
  return length.noCountFrom === 'endpoint' ? `${hid}, as far as can be told without token counts.` : `${hid}.`;
}

export function notesOn(check: VerdictContent): string[] {
  const { verdict, items, length, accuracy, changedSettings, baseline, model } = check;
  const unanswered = items.planned - items.answered;
  const notes = [
    [model.endpoint, baseline.model.endpoint].includes('sample') && 'These are sample responses, from no real model.',
    verdict === 'degraded' && USUAL_CAUSES,
    check.indicative &&
      isDecided(check) &&
      'The verdict is indicative only, because the identity test did not confirm the model.',
    verdict === 'consistent' &&
      accuracy.power < WEAK_POWER &&
      'This check could easily have missed a fall in accuracy. More items, here and in the baseline, would help.',
    length.state === 'tested' &&
      length.shorter &&
      'Its reasoning is shorter than the baseline. That alone is no fault; a smaller reasoning budget is one cause.',
    items.answered > 0 && hiddenText(check),
    items.cutOff > 0 &&
      `${items.cutOff} of ${items.answered} answers were cut off, at ${model.settings.maxTokens} tokens or a lower limit of the host's, which counts as wrong.`,
    unanswered > 0 &&
      verdict !== 'inconclusive' &&
      `${unanswered} of ${items.planned} items got no answer, and count neither way.`,
    changedSettings.length > 0 && `These settings were not the baseline's: ${changedSettings.join(', ')}.`,
    baseline.model.endpoint === 'custom' &&
      "The baseline came from an address that its maker chose, not from a provider's default one.",
  ];
  return notes.filter((note) => note !== false);
}
