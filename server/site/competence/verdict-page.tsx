import type { KindResult } from '../../../rig/check/decide/by-kind.js';
import type { EndpointVerdict } from '../../../rig/check/findings.js';
import {
  kindTitle,
  notesOn,
  SCOPE,
  settingsText,
  testResults,
  verdictMeaning,
  verdictText,
} from '../../../rig/check/wording.js';
import type { KeepbenchError } from '../../../rig/records/errors.js';
import { shortId } from '../../../rig/records/hash.js';
import type { Holdings } from '../../holdings/holdings.js';
import { Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Facts, Notice, PageHeader, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { day, minute } from '../figures.js';
import { runPath } from '../paths.js';
import type { Page } from '../route.js';
import { findingPath } from './findings.js';
import { VerdictPlots } from './plot.js';
import { toneOf } from './verdicts-table.js';

const COLUMNS: Column<KindResult>[] = [
  { heading: 'Kind', cell: ({ generator }) => kindTitle(generator) },
  { heading: 'Levels', cell: () => <Figure name="levels" /> },
  { heading: 'Right', numeric: true, cell: () => <Figure name="right" /> },
  { heading: 'Baseline right', numeric: true, cell: () => <Figure name="baseline-right" /> },
  { heading: 'Cut off', numeric: true, cell: () => <Figure name="cut-off" /> },
  { heading: 'Tokens', numeric: true, cell: () => <Figure name="tokens" /> },
  { heading: 'Baseline tokens', numeric: true, cell: () => <Figure name="baseline-tokens" /> },
];

/** `halts` says why a test from the form stopped asking. */
export function verdictPage(holdings: Holdings, finding: EndpointVerdict, halts: KeepbenchError[] = []): Page {
  const { run, model, baseline, kinds } = finding;
  const { marks } = holdings.figures;
  const baselinePage = findingPath(holdings, baseline.run);
  const baselineName = `${shortId(baseline.run)}, measured ${day(baseline.date)}`;
  return {
    title: `${model.id}: ${verdictText(finding)}`,
    description: verdictMeaning(finding),
    section: 'baselines',
    about: marks.verdictPage(finding),
    runs: [run, baseline.run],
    body: (
      <>
        <PageHeader
          kicker={`Check · ${minute(finding.date)}`}
          title={
            <span class="name">
              <Figure name="model" />
            </span>
          }
        >
          Checked against the baseline of{' '}
          <span class="name">
            <Figure name="claim" />
          </span>
          . {SCOPE}
        </PageHeader>
        <Notice tone={toneOf(finding)}>
          <p class="check-verdict">
            <Figure name="verdict" />
          </p>
          <p>
            <Figure name="sentence" />
          </p>
          {halts.map(({ message }) => (
            <p>{message}</p>
          ))}
        </Notice>
        <div class="check-results">
          <Facts
            facts={testResults(finding).map(([name], index) => [name, <Figure name={`sentence:test.${index}`} />])}
          />
        </div>
        <ul class="check-notes">
          {notesOn(finding).map((note) => (
            <li>{note}</li>
          ))}
        </ul>
        {kinds.length > 0 && (
          <Part id="kinds" title="Against the baseline, by kind">
            <VerdictPlots finding={finding} />
            <Table
              caption="Results by kind of item"
              columns={COLUMNS}
              rows={kinds}
              about={(kind, index) => marks.kindResult(run, kind, index)}
            />
          </Part>
        )}
        <Part id="evidence" title="Evidence">
          <Facts
            facts={[
              ['Every item and answer', <Link to={runPath(run)}>Run {shortId(run)}</Link>],
              [
                'Baseline',
                baselinePage ? <Link to={baselinePage}>{baselineName}</Link> : `${baselineName}, not in this archive`,
              ],
              ['Settings', <span class="name">{settingsText(model.settings)}</span>],
            ]}
          />
        </Part>
      </>
    ),
  };
}
