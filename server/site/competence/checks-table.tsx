import type { JSX } from 'preact';
import type { EndpointVerdict } from '../../../rig/check/findings.js';
import { change, verdictText } from '../../../rig/check/wording.js';
import { Link } from '../components/link.js';
import { Badge, type Tone } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { day, percent } from '../figures.js';
import { checkPath } from './paths.js';

export function toneOf({ verdict, identity }: EndpointVerdict): Tone {
  if (verdict === 'degraded' || identity.verdict === 'mismatch') return 'bad';
  return verdict !== 'inconclusive' && identity.verdict === 'confirmed' ? 'good' : 'warn';
}

const COLUMNS: Column<EndpointVerdict>[] = [
  {
    heading: 'Endpoint',
    cell: ({ run, model }) => (
      <Link to={checkPath(run)} class="name">
        {model.id}
      </Link>
    ),
  },
  { heading: 'Claims to be', cell: ({ baseline }) => <span class="name">{baseline.model.id}</span> },
  { heading: 'Verdict', cell: (check) => <Badge tone={toneOf(check)}>{verdictText(check)}</Badge> },
  { heading: 'Identity', cell: ({ identity }) => identity.verdict },
  {
    heading: 'Accuracy',
    numeric: true,
    cell: ({ accuracy: { right, answered, expected } }) =>
      answered > 0 ? `${percent(right / answered)} against ${percent(expected)}` : '–',
  },
  { heading: 'Length', numeric: true, cell: ({ length }) => (length.state === 'tested' ? change(length.ratio) : '–') },
  { heading: 'Date', cell: ({ date }) => day(date) },
];

export function ChecksTable({ checks }: { checks: EndpointVerdict[] }): JSX.Element {
  return <Table caption="Checks, newest first" columns={COLUMNS} rows={checks} />;
}
