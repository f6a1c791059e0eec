import type { JSX } from 'preact';
import type { GroupResult, Reading } from '../../../rig/compare/verdict/reading.js';
import { Figure, useMarks } from '../components/figure.js';
import { type Column, Table } from '../components/table.js';
import { VERDICT_TONES, VerdictBadge } from './verdict-badge.js';

/** One row of a forest plot, on an axis from `-reach` to `reach`. */
function EffectBar({ group, reach }: { group: GroupResult; reach: number }): JSX.Element {
  if (!group.effect)
    return (
      <span class="muted">
        <Figure name="change" />
      </span>
    );
  const { difference } = group.effect;
  const at = (value: number): string => `${(50 + (50 * value) / reach).toFixed(1)}%`;
  return (
    <span class={`effect tone-${VERDICT_TONES[group.verdict]}`}>
      <b>
        <Figure name="change" />
      </b>
      <svg height="26" aria-hidden="true">
        <line class="effect-zero" x1="50%" x2="50%" y1="0" y2="26" />
        <line class="effect-margin" x1={at(-group.margin)} x2={at(-group.margin)} y1="0" y2="26" />
        <line class="effect-interval" x1={at(difference.low)} x2={at(difference.high)} y1="13" y2="13" />
        <circle class="effect-estimate" cx={at(difference.estimate)} cy="13" r="5" />
      </svg>
      <small>
        <Figure name="interval" />
      </small>
    </span>
  );
}

interface EffectsProps {
  scope: string;
  name: 'plain' | 'strict';
  reading: Reading;
  caption: string;
}

export function Effects({ scope, name, reading, caption }: EffectsProps): JSX.Element {
  const marks = useMarks();
  const groups = [reading.overall, ...reading.areas];
  const ends = groups.flatMap(({ effect }) => (effect ? [-effect.difference.low, effect.difference.high] : []));
  const reach = Math.max(2 * reading.overall.margin, ...ends);
  const columns: Column<GroupResult>[] = [
    {
      heading: 'Area',
      cell: (group) => (
        <>
          <span class="name">
            <Figure name="area" />
          </span>
          <small>
            <Figure name="tasks" /> {group.effect?.tasks === 1 ? 'task' : 'tasks'}
            <Figure name="confidence" within={(confidence) => [', ', confidence, ' interval']} />
          </small>
        </>
      ),
    },
    { heading: 'Baseline', numeric: true, cell: () => <Figure name="baseline" /> },
    { heading: 'Candidate', numeric: true, cell: () => <Figure name="candidate" /> },
    { heading: 'Change in points', wide: true, cell: (group) => <EffectBar group={group} reach={reach} /> },
    { heading: 'p of a drop', numeric: true, cell: () => <Figure name="p" /> },
    { heading: 'Verdict', cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  ];
  return (
    <Table
      caption={caption}
      columns={columns}
      rows={groups}
      about={(group, index) => marks.effect(scope, name, group, index)}
    />
  );
}
