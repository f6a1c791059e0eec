import { GENERATOR_NAMES } from '../kinds/competence/generators/generators.js';
import { type Hash, shortId } from '../records/hash.js';
import { oneLine } from '../report/printable.js';
import { textTable } from '../report/table.js';
import { NO_VALUE, percent } from '../report/wording.js';
import { listFindings } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { summariseBaseline, typicalTokens } from './baseline-summary.js';
import type { KindResult } from './decide/by-kind.js';
import { asBaseline, asVerdict, type Baseline, type EndpointVerdict, hasCompetenceData } from './findings.js';
import { DEFAULTS } from './sizes.js';
import { kindTitle, notesOn, SCOPE, settingsText, testResults, verdictMeaning, verdictText } from './wording.js';

const rightOf = ({ right, answered }: { right: number; answered: number }): string =>
  answered > 0 ? `${right}/${answered} (${percent(right / answered)})` : NO_VALUE;
const tokensText = (tokens: number | null): string => (tokens === null ? NO_VALUE : String(Math.round(tokens)));

function kindRow({ generator, levels, baseline, endpoint }: KindResult): string[] {
  const tokens = [endpoint.tokens, baseline.tokens].map(tokensText);
  return [
    kindTitle(generator),
    levels.join(', '),
    rightOf(endpoint),
    rightOf(baseline),
    String(endpoint.cutOff),
    ...tokens,
  ];
}

/** The baseline or verdict that stands for a run; null when it has neither. */
export async function findingText(store: Store, run: Hash): Promise<string | null> {
  const record = (await listFindings(store, run)).at(-1)?.finding;
  const [baseline, check] = [asBaseline(record), asVerdict(record)];
  return baseline ? baselineText(baseline) : check && checkText(check);
}

export function checkText(check: EndpointVerdict): string {
  const { model, baseline, kinds } = check;
  const header = ['kind', 'levels', 'right', 'baseline', 'cut off', 'tokens', 'baseline'];
  return [
    oneLine(`Check ${shortId(check.run)} of ${model.id}: ${verdictText(check)}`),
    verdictMeaning(check),
    '',
    textTable([
      ['Baseline', `${shortId(baseline.run)}, ${baseline.model.id}, ${baseline.date.slice(0, 10)}`],
      ...testResults(check),
    ]),
    ...(kinds.length > 0 ? ['', textTable([header, ...kinds.map(kindRow)])] : []),
    '',
    ...notesOn(check).map(oneLine),
    SCOPE,
  ].join('\n');
}

export function baselineText(baseline: Baseline): string {
  const { model, tallies } = baseline;
  const summary = summariseBaseline(baseline);
  const title = `Baseline ${shortId(baseline.run)} of ${model.id}, ${baseline.date.slice(0, 10)}`;
  if (!hasCompetenceData(baseline))
    return oneLine(`${title}: ${summary.choices} open choices, and no competence data.`);
  const rows = tallies.map((tally) => [
    kindTitle(tally.generator),
    String(tally.level),
    rightOf(tally),
    String(tally.cutOff),
    tokensText(typicalTokens(tally)),
  ]);
  const leftOut = GENERATOR_NAMES.filter((name) => tallies.every(({ generator }) => generator !== name));
  const lines = [
    oneLine(`${title}: ${rightOf(summary)} right`),
    oneLine(`Settings: ${settingsText(model.settings)}`),
    '',
    textTable([['kind', 'level', 'right', 'cut off', 'tokens'], ...rows]),
    '',
    leftOut.length > 0 && `Left out, as the model fails even their easiest level: ${leftOut.join(', ')}.`,
    `A check of ${DEFAULTS.check.items} items will catch a one-logit drop in accuracy ${percent(summary.power)} of the time.`,
    summary.counted < summary.answered / 2 &&
      'The endpoint gave no counts of output tokens, so checks will skip the length test.',
    summary.choices > 0
      ? `${summary.choices} open choices are recorded for the identity test.`
      : 'No open choices are recorded, so every check will be indicative only.',
  ];
  return lines.filter((line) => line !== false).join('\n');
}
