import type { JSX } from 'preact';
import type { PlanRecord } from '../../../rig/records/plan.js';
import type { DrawSummary, HeldRun } from '../../holdings/holdings.js';
import { points } from '../figures.js';
import { OUTCOMES, outcomeOf, STATE_LABELS } from '../outcome.js';
import { drawPath } from '../paths.js';
import { useSite } from '../site-context.js';
import { Link } from './link.js';
import { Badge } from './prose.js';

export type Origin = 'measured' | 'imported' | 'sample';

/** Where a model's answers came from or, with no model named, a run's. */
export function originOf(plan: PlanRecord, model?: string): Origin {
  if (plan.origin === 'imported') return 'imported';
  const isSample = plan.models.some(({ id, endpoint }) => endpoint === 'sample' && (model ?? id) === id);
  return isSample ? 'sample' : 'measured';
}

export function OriginBadge({ origin }: { origin: Origin }): JSX.Element | null {
  return origin === 'measured' ? null : <Badge tone="warn">{origin}</Badge>;
}

export function RunBadges({ run }: { run: HeldRun }): JSX.Element {
  const { config } = useSite();
  const announced = config.mode !== 'private' && run.published?.snapshots.length === 0;
  return (
    <>
      <OriginBadge origin={originOf(run.plan)} />{' '}
      {!run.report.complete && <Badge tone="warn">{announced ? 'announced, no results yet' : 'unfinished'}</Badge>}{' '}
      {config.mode === 'private' && <Badge>{run.published?.snapshots.length ? 'published' : 'private'}</Badge>}
    </>
  );
}

export function OutcomeBadge({ draw }: { draw: Pick<DrawSummary, 'status' | 'passed'> }): JSX.Element {
  const { tone, label } = OUTCOMES[outcomeOf(draw)];
  return <Badge tone={tone}>{label}</Badge>;
}

/** Each score apart, such as "code 14/20 live 5/5". */
export function Scoreline({ measures }: Pick<DrawSummary, 'measures'>): JSX.Element {
  const attempted = Object.entries(measures).filter(([, { state }]) => state === 'scored' || state === 'check_failed');
  return (
    <span class="scoreline">
      {attempted.map(([name, measure]) => (
        <>
          <span>
            {name}{' '}
            {measure.state === 'scored'
              ? `${points(measure.points)}/${points(measure.max)}`
              : STATE_LABELS[measure.state]}
          </span>{' '}
        </>
      ))}
    </span>
  );
}

const MOST_MARKS = 10;

/** A small square for each draw, which leads to it. `all` is where the rest are listed. */
export function Marks({ draws, all, current }: { draws: DrawSummary[]; all: string; current?: string }): JSX.Element {
  return (
    <span class="marks">
      {draws.slice(0, MOST_MARKS).map((draw) => {
        const { tone, label, mark } = OUTCOMES[outcomeOf(draw)];
        return (
          <Link
            to={drawPath(draw.id)}
            class={`mark tone-${tone}`}
            aria-current={draw.id === current ? 'page' : undefined}
          >
            <span aria-hidden="true">{mark}</span>
            <span class="unseen">{`Draw ${draw.repeat + 1}: ${label}`}</span>
          </Link>
        );
      })}
      {draws.length > MOST_MARKS && (
        <Link to={all}>
          <small>{draws.length - MOST_MARKS} more</small>
        </Link>
      )}
    </span>
  );
}
