import type { JSX } from 'preact';
import type { EndpointVerdict } from '../../../rig/check/findings.js';
import { Figure, useMarks } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Badge, type Tone } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { day } from '../figures.js';
import { checkPath } from './paths.js';

export function toneOf({ verdict, identity }: EndpointVerdict): Tone {
  if (verdict === 'degraded' || identity.verdict === 'mismatch') return 'bad';
  return verdict !== 'inconclusive' && identity.verdict === 'confirmed' ? 'good' : 'warn';
}

const COLUMNS: Column<EndpointVerdict>[] = [
  {
    heading: 'Endpoint',
    cell: ({ run }) => (
      <Link to={checkPath(run)} class="name">
        <Figure name="model" />
      </Link>
    ),
  },
  {
    heading: 'Claims to be',
    cell: () => (
      <span class="name">
        <Figure name="claim" />
      </span>
    ),
  },
  {
    heading: 'Verdict',
    cell: (finding) => (
      <Badge tone={toneOf(finding)}>
        <Figure name="verdict" />
      </Badge>
    ),
  },
  { heading: 'Identity', cell: () => <Figure name="identity" /> },
  { heading: 'Accuracy', numeric: true, cell: () => <Figure name="accuracy" /> },
  { heading: 'Length', numeric: true, cell: () => <Figure name="length" /> },
  { heading: 'Date', cell: ({ date }) => day(date) },
];

export function VerdictsTable({ verdicts }: { verdicts: EndpointVerdict[] }): JSX.Element {
  return <Table caption="Checks, newest first" columns={COLUMNS} rows={verdicts} about={useMarks().verdictRow} />;
}
