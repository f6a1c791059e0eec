// The parts of a comparison that say where to look for a cause.

import type { JSX } from 'preact';
import type { Change } from '../../../rig/compare/changes.js';
import type { Comparison } from '../../../rig/compare/comparison.js';
import { changeNotes, largestDropFirst, SOURCE_WORDS, scriptText } from '../../../rig/compare/format/phrases.js';
import type { Signal } from '../../../rig/compare/signals/signals.js';
import type { TaskCounts } from '../../../rig/compare/verdict/decide.js';
import { shortId } from '../../../rig/records/hash.js';
import { Figure, useMarks } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Badge, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { drawPath, runDrawsPath } from '../paths.js';

interface Props {
  scope: string;
  comparison: Comparison;
}

const CHANGE_COLUMNS: Column<Change>[] = [
  { heading: 'Who', cell: ({ source }) => SOURCE_WORDS[source] },
  { heading: 'What', cell: ({ what }) => what },
  { heading: 'How', wide: true, cell: ({ detail }) => <span class="name">{detail}</span> },
];

export function WhatChanged({ comparison: { changes } }: Pick<Props, 'comparison'>): JSX.Element {
  return (
    <Part id="changes" title="What changed">
      {changes.found.length > 0 && <Table caption="What changed" columns={CHANGE_COLUMNS} rows={changes.found} />}
      {changeNotes(changes).map((note) => (
        <p class="muted">{note}</p>
      ))}
    </Part>
  );
}

export function ByTask({ scope, comparison }: Props): JSX.Element {
  const marks = useMarks();
  const sideColumn = (heading: string, role: 'baseline' | 'candidate'): Column<TaskCounts> => ({
    heading,
    cell: (row) => (
      <Link to={runDrawsPath(comparison[role].run, comparison[role].model, row.task)}>
        <Figure name={role} />
      </Link>
    ),
  });
  const columns: Column<TaskCounts>[] = [
    {
      heading: 'Task',
      cell: () => (
        <span class="name">
          <Figure name="task" />
        </span>
      ),
    },
    sideColumn('Baseline passed', 'baseline'),
    sideColumn('Candidate passed', 'candidate'),
    { heading: 'Change in points', numeric: true, cell: () => <Figure name="change" /> },
  ];
  return (
    <Part
      id="tasks"
      title="Task by task"
      intro="The largest drop comes first. One task alone is mostly noise; follow a count to see its draws."
    >
      <Table
        caption="Passes by task"
        columns={columns}
        rows={largestDropFirst(comparison.tasks)}
        about={(row) => marks.pairedTask(scope, row)}
      />
    </Part>
  );
}

const SIGNAL_COLUMNS: Column<Signal>[] = [
  { heading: 'Mean', cell: () => <Figure name="name" /> },
  { heading: 'Baseline', numeric: true, cell: () => <Figure name="baseline" /> },
  { heading: 'Candidate', numeric: true, cell: () => <Figure name="candidate" /> },
  {
    heading: 'Shift',
    cell: (signal) =>
      signal.shifted && (
        <Badge tone="warn">
          <Figure name="shift" />
        </Badge>
      ),
  },
];

export function SideSignals({ scope, comparison: { signals } }: Props): JSX.Element | null {
  const marks = useMarks();
  if (signals.measured.length === 0) return null;
  return (
    <Part id="signals" title="Side signals" intro="These hint at a cause. They are not part of the verdict.">
      <Table
        caption="Side signals"
        columns={SIGNAL_COLUMNS}
        rows={signals.measured}
        about={(row) => marks.signal(scope, row)}
      />
      {signals.scripts.map((found) => (
        <p>
          {scriptText(found)} See
          {found.draws.map((draw) => [' ', <Link to={drawPath(draw)}>{shortId(draw)}</Link>])}.
        </p>
      ))}
    </Part>
  );
}
