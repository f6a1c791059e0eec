import type { Tally } from '../../../rig/check/decide/observations.js';
import { type Baseline, hasCompetenceData } from '../../../rig/check/findings.js';
import { DEFAULTS } from '../../../rig/check/sizes.js';
import { kindTitle, settingsText } from '../../../rig/check/wording.js';
import { shortId } from '../../../rig/records/hash.js';
import { wilson } from '../../../rig/stats/intervals.js';
import { Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Facts, Notice, PageHeader, Part } from '../components/prose.js';
import { RateBar } from '../components/rate.js';
import { type Column, Table } from '../components/table.js';
import { minute } from '../figures.js';
import { runPath } from '../paths.js';
import type { Page, PageRequest } from '../route.js';
import { findingsOf } from './findings.js';
import { baselinePath } from './paths.js';
import { VerdictsTable } from './verdicts-table.js';

const ENDPOINTS = {
  official: "the provider's own",
  custom: 'an address that its maker chose',
  sample: 'samples',
  none: 'none',
};

const COLUMNS: Column<Tally>[] = [
  { heading: 'Kind', cell: ({ generator }) => kindTitle(generator) },
  { heading: 'Level', numeric: true, cell: () => <Figure name="level" /> },
  { heading: 'Right', wide: true, cell: ({ right, answered }) => <RateBar rate={wilson(right, answered)} /> },
  { heading: 'Items', numeric: true, cell: () => <Figure name="items" /> },
  { heading: 'Cut off', numeric: true, cell: () => <Figure name="cut-off" /> },
  { heading: 'Tokens', numeric: true, cell: () => <Figure name="tokens" /> },
];

export function baselinePage({ holdings, config }: PageRequest, baseline: Baseline): Page {
  const { run, model, tallies } = baseline;
  const { marks } = holdings.figures;
  const verdicts = findingsOf(holdings).verdicts.filter((finding) => finding.baseline.run === run);
  const source = config.mode === 'private' ? shortId(run) : config.siteUrl + baselinePath(run);
  return {
    title: `Baseline of ${model.id}`,
    description: `What ${model.id} did on generated problems and open choices.`,
    section: 'baselines',
    about: marks.baselinePage(baseline),
    runs: [run, ...verdicts.map((finding) => finding.run)],
    body: (
      <>
        <PageHeader
          kicker={`Baseline · ${minute(baseline.date)}`}
          title={
            <span class="name">
              <Figure name="model" />
            </span>
          }
        >
          {hasCompetenceData(baseline)
            ? [
                <Figure name="right" />,
                ' fresh items right, at the levels that a pilot chose for it. Levels differ between models, so this ranks nothing.',
              ]
            : 'It has no competence data, and serves the identity test alone.'}
        </PageHeader>
        {model.endpoint === 'sample' && <Notice tone="warn">These are sample responses, from no real model.</Notice>}
        <Facts
          facts={[
            ['Endpoint', ENDPOINTS[model.endpoint]],
            ['Settings', <span class="name">{settingsText(model.settings)}</span>],
            ['Open choices', <Figure name="choices" />],
            [
              `Power of ${DEFAULTS.check.items} items`,
              hasCompetenceData(baseline) && [<Figure name="power" />, ' against a one-logit drop'],
            ],
            ['Every item and answer', <Link to={runPath(run)}>Run {shortId(run)}</Link>],
          ]}
        />
        {tallies.length > 0 && (
          <Part id="levels" title="By kind and level">
            <Table
              caption="Accuracy and output tokens by kind and level"
              columns={COLUMNS}
              rows={tallies}
              about={(tally, index) => marks.level(run, tally, index)}
            />
          </Part>
        )}
        <Part id="checks" title="Checks against it">
          {verdicts.length > 0 && <VerdictsTable verdicts={verdicts} />}
          <p>
            To check a host:{' '}
            <code>keepbench check --model openai/NAME --base-url URL --key-env VARIABLE --baseline {source}</code>
          </p>
        </Part>
      </>
    ),
  };
}
