import { summariseBaseline, typicalTokens } from '../../../check/baseline-summary.js';
import type { KindResult } from '../../../check/decide/by-kind.js';
import type { Tally } from '../../../check/decide/observations.js';
import { type Baseline, type EndpointVerdict, hasCompetenceData } from '../../../check/findings.js';
import { change, testResults, verdictMeaning, verdictText } from '../../../check/wording.js';
import type { Hash } from '../../../records/hash.js';
import { NO_VALUE, percent } from '../../../report/wording.js';
import { wilson } from '../../../stats/intervals.js';
import { type Marked, marked } from '../../mark.js';
import { count, rateTexts, sentences } from './formats.js';

export function baselineRow(baseline: Baseline): Marked {
  const { right, answered } = summariseBaseline(baseline);
  return marked(['baseline-row', baseline.run], {
    model: baseline.model.id,
    right: answered > 0 ? `${percent(right / answered)} of ${count(answered)}` : NO_VALUE,
  });
}

export function baselinePage(baseline: Baseline): Marked {
  const { right, answered, choices, power } = summariseBaseline(baseline);
  return marked(['baseline', baseline.run], {
    model: baseline.model.id,
    choices: count(choices),
    ...(hasCompetenceData(baseline) && { right: `${count(right)} of ${count(answered)}`, power: percent(power) }),
  });
}

export function level(run: Hash, tally: Tally, index: number): Marked {
  return marked(['level', run, index], {
    level: String(tally.level),
    ...rateTexts(wilson(tally.right, tally.answered)),
    items: String(tally.answered),
    'cut-off': String(tally.cutOff),
    tokens: String(typicalTokens(tally) ?? NO_VALUE),
  });
}

export function verdictRow(verdict: EndpointVerdict): Marked {
  const { run, model, baseline, identity, accuracy, length } = verdict;
  return marked(['verdict-row', run], {
    model: model.id,
    claim: baseline.model.id,
    verdict: verdictText(verdict),
    identity: identity.verdict,
    accuracy:
      accuracy.answered > 0
        ? `${percent(accuracy.right / accuracy.answered)} against ${percent(accuracy.expected)}`
        : NO_VALUE,
    length: length.state === 'tested' ? change(length.ratio) : NO_VALUE,
  });
}

export function verdictPage(verdict: EndpointVerdict): Marked {
  return marked(['verdict', verdict.run], {
    model: verdict.model.id,
    claim: verdict.baseline.model.id,
    verdict: verdictText(verdict),
    sentence: verdictMeaning(verdict),
    ...sentences(
      'test',
      testResults(verdict).map(([, result]) => result),
    ),
  });
}

const rightOf = ({ right, answered }: KindResult['baseline']): string =>
  `${right} of ${answered} (${percent(right / answered)})`;
const tokensOf = ({ tokens }: KindResult['baseline']): string => (tokens === null ? NO_VALUE : count(tokens));

export function kindResult(run: Hash, { levels, endpoint, baseline }: KindResult, index: number): Marked {
  return marked(['kind', run, index], {
    levels: levels.join(', '),
    right: rightOf(endpoint),
    'baseline-right': rightOf(baseline),
    'cut-off': String(endpoint.cutOff),
    tokens: tokensOf(endpoint),
    'baseline-tokens': tokensOf(baseline),
  });
}
