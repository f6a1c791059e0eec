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
import { Link } from '../components/link.js';
import { Facts, Notice, PageHeader, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { count, day, minute, percent } from '../figures.js';
import { runPath } from '../paths.js';
import type { Page } from '../route.js';
import { toneOf } from './checks-table.js';
import { findingPath } from './findings.js';
import { CheckPlots } from './plot.js';

const rightOf = ({ right, answered }: KindResult['baseline']): string =>
  `${right} of ${answered} (${percent(right / answered)})`;
const tokensOf = ({ tokens }: KindResult['baseline']): string => (tokens === null ? '–' : count(tokens));

const COLUMNS: Column<KindResult>[] = [
  { heading: 'Kind', cell: ({ generator }) => kindTitle(generator) },
  { heading: 'Levels', cell: ({ levels }) => levels.join(', ') },
  { heading: 'Right', numeric: true, cell: ({ endpoint }) => rightOf(endpoint) },
  { heading: 'Baseline right', numeric: true, cell: ({ baseline }) => rightOf(baseline) },
  { heading: 'Cut off', numeric: true, cell: ({ endpoint }) => endpoint.cutOff },
  { heading: 'Tokens', numeric: true, cell: ({ endpoint }) => tokensOf(endpoint) },
  { heading: 'Baseline tokens', numeric: true, cell: ({ baseline }) => tokensOf(baseline) },
];

/** `halts` says why a test from the form stopped asking. */
export function checkPage(holdings: Holdings, check: EndpointVerdict, halts: KeepbenchError[] = []): Page {
  const { run, model, baseline, kinds } = check;
  const baselinePage = findingPath(holdings, baseline.run);
  const baselineName = `${shortId(baseline.run)}, measured ${day(baseline.date)}`;
  return {
    title: `${model.id}: ${verdictText(check)}`,
    description: verdictMeaning(check),
    section: 'baselines',
    runs: [run, baseline.run],
    body: (
      <>
        <PageHeader kicker={`Check · ${minute(check.date)}`} title={<span class="name">{model.id}</span>}>
          Checked against the baseline of <span class="name">{baseline.model.id}</span>. {SCOPE}
        </PageHeader>
        <Notice tone={toneOf(check)}>
          <p class="check-verdict">{verdictText(check)}</p>
          <p>{verdictMeaning(check)}</p>
          {halts.map(({ message }) => (
            <p>{message}</p>
          ))}
        </Notice>
        <div class="check-results">
          <Facts facts={testResults(check)} />
        </div>
        <ul class="check-notes">
          {notesOn(check).map((note) => (
            <li>{note}</li>
          ))}
        </ul>
        {kinds.length > 0 && (
          <Part id="kinds" title="Against the baseline, by kind">
            <CheckPlots check={check} />
            <Table caption="Results by kind of item" columns={COLUMNS} rows={kinds} />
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
