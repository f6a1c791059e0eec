import type { ComponentChildren, JSX } from 'preact';
import type { Places } from '../../../rig/report/ranking.js';
import { measureOrder } from '../../../rig/report/verdict.js';
import { NO_VALUE } from '../../../rig/report/wording.js';
import { modelPath } from '../compare/paths.js';
import { OriginBadge } from '../components/labels.js';
import { Link } from '../components/link.js';
import { Badge } from '../components/prose.js';
import { RateBar } from '../components/rate.js';
import { type Column, Table } from '../components/table.js';
import { count, counted, day, dollars, percent } from '../figures.js';
import { capitalised, listed } from '../outcome.js';
import { runDrawsPath, runPath } from '../paths.js';
import { isContest, type Standing } from './boards.js';

function placesText(places: Places | null): string {
  if (!places) return NO_VALUE;
  return places.best === places.worst ? String(places.best) : `${places.best}–${places.worst}`;
}

function Evidence({ of: { run, total }, children }: { of: Standing; children: ComponentChildren }): JSX.Element {
  return (
    <Link to={runDrawsPath(run.id, total.model)} class="figure">
      {children}
    </Link>
  );
}

function rankNote({ places, total, rows }: Standing): string {
  if (!places) return ` · not ranked: results on ${total.tasksJudged.length} of ${counted(rows.length, 'task')}`;
  return places.worst > places.best
    ? ` · cannot be told apart from ${counted(places.worst - places.best, 'other')}`
    : '';
}

function ModelCell(standing: Standing): JSX.Element {
  const { run, total, places, origin, custom } = standing;
  const ranked = isContest(run.plan);
  return (
    <span class={ranked ? 'ranked' : undefined}>
      {ranked && (
        <span class="rank">
          <span class="unseen">Rank </span>
          {placesText(places)}
        </span>
      )}
      <span>
        <Link to={runDrawsPath(run.id, total.model)} class="name">
          {total.model}
        </Link>{' '}
        <OriginBadge origin={origin} />{' '}
        {total.pending > 0 && <Badge tone="warn">{count(total.pending)} not drawn</Badge>}
        <small>
          <Link to={runPath(run.id)} class="figure">
            {day(run.plan.createdAt)}
          </Link>
          {ranked && (
            <>
              {' · '}
              <Link to={modelPath(total.model)} class="figure">
                history
              </Link>
            </>
          )}
          {custom && ' · custom endpoint'}
          {ranked && rankNote(standing)}
        </small>
      </span>
    </span>
  );
}

function RateCell(standing: Standing): JSX.Element {
  const { passRate, passRateBounds: bounds, passed, judged, unscored } = standing.total;
  return (
    <>
      <RateBar rate={passRate} />
      <small>
        {judged > 0 && <Evidence of={standing}>{`${count(passed)} of ${count(judged)} passed`}</Evidence>}
        {judged > 0 && bounds && `; ${percent(bounds.low)} to ${percent(bounds.high)} counting cut-offs`}
        {unscored > 0 && [judged > 0 && '; ', <span class="lost">{`${count(unscored)} unscored`}</span>]}
      </small>
    </>
  );
}

function measureColumn(name: string): Column<Standing> {
  return {
    heading: capitalised(name),
    numeric: true,
    cell(standing) {
      const { share = null, n = 0 } = standing.total.measures[name] ?? {};
      if (share === null) return NO_VALUE;
      return (
        <>
          <Evidence of={standing}>{percent(share)}</Evidence>
          <small>n = {count(n)}</small>
        </>
      );
    },
  };
}

function lossColumn(heading: string, field: 'invalid' | 'errors'): Column<Standing> {
  return {
    heading,
    numeric: true,
    cell: (standing) =>
      standing.total[field] === 0 ? (
        <span class="muted">0</span>
      ) : (
        <Evidence of={standing}>
          <span class="lost">{count(standing.total[field])}</span>
        </Evidence>
      ),
  };
}

const COST: Column<Standing> = {
  heading: 'Cost',
  numeric: true,
  cell: ({ total: { cost, uncounted, tokens } }) => (
    <>
      {cost !== null && uncounted > 0 && 'over '}
      {dollars(cost)}
      {tokens.output !== null && <small>{count(tokens.output)} tokens out</small>}
    </>
  ),
};

const TOKENS: Column<Standing> = {
  heading: 'Tokens out',
  numeric: true,
  cell: ({ total: { tokens } }) => (tokens.output === null ? NO_VALUE : count(tokens.output)),
};

/** With no price, tokens are all that is known of the cost. An import has neither. */
function spendingColumns(standings: Standing[]): Column<Standing>[] {
  if (standings.some(({ total }) => total.cost !== null)) return [COST];
  return standings.some(({ total }) => total.tokens.output !== null) ? [TOKENS] : [];
}

export function StandingsTable({ standings }: { standings: Standing[] }): JSX.Element {
  const basis = measureOrder(standings.flatMap(({ total }) => total.basis));
  const ranked = standings.every(({ run }) => isContest(run.plan));
  const columns: Column<Standing>[] = [
    { heading: ranked ? 'Rank and model' : 'Model', cell: ModelCell },
    { heading: 'Pass rate, with its 95% interval', cell: RateCell, wide: true },
    ...basis.map(measureColumn),
    lossColumn('Cut off', 'invalid'),
    lossColumn('Errors', 'errors'),
    ...spendingColumns(standings),
  ];
  const cutOffsAreWrong = standings[0]?.run.plan.suite.cutoffs === 'wrong';
  return (
    <div class="standings">
      <Table caption="Models by pass rate" columns={columns} rows={standings} />
      <p class="footnote">
        {basis.length > 0 &&
          `A draw passes when it meets the rule for ${listed(basis)}; each score is its mean share of the points. `}
        Every task weighs the same. {cutOffsAreWrong ? 'Cut-offs count as wrong, and errors' : 'Cut-offs and errors'}{' '}
        are left out. {ranked && 'A rank such as 1–3 means that the draws cannot tell those places apart. '}
        <Link to="/method">How it is measured</Link>
      </p>
    </div>
  );
}
