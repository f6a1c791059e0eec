// The parts of a comparison that say where to look for a cause.
import type { JSX } from 'preact';
import type { Change } from '../../../rig/compare/changes.js';
import type { Comparison } from '../../../rig/compare/comparison.js';
import { signed } from '../../../rig/compare/figures.js';
import {
  changeNotes,
  countText,
  largestDropFirst,
  SIGNAL_WORDS,
  SOURCE_WORDS,
  scriptText,
  shiftText,
  signalText,
  taskDifference,
} from '../../../rig/compare/format/phrases.js';
import type { Signal } from '../../../rig/compare/signals/signals.js';
import type { TaskCounts } from '../../../rig/compare/verdict/decide.js';
import { shortId } from '../../../rig/records/hash.js';
import { Link } from '../components/link.js';
import { Badge, Part } from '../components/prose.js';
import { type Column, Table } from '../components/table.js';
import { drawPath, runDrawsPath } from '../paths.js';

interface Props {
  comparison: Comparison;
}

const CHANGE_COLUMNS: Column<Change>[] = [
  { heading: 'Who', cell: ({ source }) => SOURCE_WORDS[source] },
  { heading: 'What', cell: ({ what }) => what },
  { heading: 'How', wide: true, cell: ({ detail }) => <span class="name">{detail}</span> },
];

export function WhatChanged({ comparison: { changes } }: Props): JSX.Element {
  return (
    <Part id="changes" title="What changed">
      {changes.found.length > 0 && <Table caption="What changed" columns={CHANGE_COLUMNS} rows={changes.found} />}
      {changeNotes(changes).map((note) => (
        <p class="muted">{note}</p>
      ))}
    </Part>
  );
}

export function ByTask({ comparison }: Props): JSX.Element {
  const sideColumn = (heading: string, role: 'baseline' | 'candidate'): Column<TaskCounts> => ({
    heading,
    cell: (row) => (
      <Link to={runDrawsPath(comparison[role].run, comparison[role].model, row.task)}>{countText(row[role])}</Link>
    ),
  });
  const change = (row: TaskCounts): string => {
    const difference = taskDifference(row);
    return difference === null ? '' : signed(difference);
  };
  const columns: Column<TaskCounts>[] = [
    { heading: 'Task', cell: ({ task }) => <span class="name">{task}</span> },
    sideColumn('Baseline passed', 'baseline'),
    sideColumn('Candidate passed', 'candidate'),
    { heading: 'Change in points', numeric: true, cell: change },
  ];
  return (
    <Part
      id="tasks"
      title="Task by task"
      intro="The largest drop comes first. One task alone is mostly noise; follow a count to see its draws."
    >
      <Table caption="Passes by task" columns={columns} rows={largestDropFirst(comparison.tasks)} />
    </Part>
  );
}

const SIGNAL_COLUMNS: Column<Signal>[] = [
  { heading: 'Mean', cell: ({ id }) => SIGNAL_WORDS[id] },
  { heading: 'Baseline', numeric: true, cell: (signal) => signalText(signal, signal.baseline) },
  { heading: 'Candidate', numeric: true, cell: (signal) => signalText(signal, signal.candidate) },
  { heading: 'Shift', cell: (signal) => signal.shifted && <Badge tone="warn">{shiftText(signal)}</Badge> },
];

export function SideSignals({ comparison: { signals } }: Props): JSX.Element | null {
  if (signals.measured.length === 0) return null;
  return (
    <Part id="signals" title="Side signals" intro="These hint at a cause. They are not part of the verdict.">
      <Table caption="Side signals" columns={SIGNAL_COLUMNS} rows={signals.measured} />
      {signals.scripts.map((found) => (
        <p>
          {scriptText(found)} See
          {found.draws.map((draw) => [' ', <Link to={drawPath(draw)}>{shortId(draw)}</Link>])}.
        </p>
      ))}
    </Part>
  );
}
