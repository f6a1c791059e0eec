import type { ComponentChildren, JSX } from 'preact';
import type { Standing } from '../../../rig/boards/board.js';
import { keyFor } from '../../../rig/boards/v1/marks/formats.js';
import { traitsOf } from '../../../rig/kinds/kinds.js';
import { measureOrder } from '../../../rig/report/verdict.js';
import { NO_VALUE } from '../../../rig/report/wording.js';
import { modelPath } from '../compare/paths.js';
import { Figure, useMarks } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Badge } from '../components/prose.js';
import { LevelBar } from '../components/rate.js';
import { type Column, Table } from '../components/table.js';
import { day } from '../figures.js';
import { capitalised, listed } from '../outcome.js';
import { runDrawsPath, runPath } from '../paths.js';

const isRanked = ({ run }: Standing): boolean => !traitsOf(run.plan).endsInFinding;

function Evidence({ of: { run, total }, children }: { of: Standing; children: ComponentChildren }): JSX.Element {
  return (
    <Link to={runDrawsPath(run.id, total.model)} class="figure">
      {children}
    </Link>
  );
}

function ModelCell(standing: Standing): JSX.Element {
  const { run, total, custom, rows, places } = standing;
  const ranked = isRanked(standing);
  return (
    <span class={ranked ? 'ranked' : undefined}>
      {ranked && (
        <span class="rank">
          <span class="unseen">Rank </span>
          <Figure name="rank" />
        </span>
      )}{' '}
      <span>
        <Link to={runDrawsPath(run.id, total.model)} class="name">
          <Figure name="model" />
        </Link>{' '}
        <Figure name="origin" within={(origin) => <Badge tone="warn">{origin}</Badge>} />{' '}
        <Figure name="pending" within={(pending) => <Badge tone="warn">{pending} not drawn</Badge>} />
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
          <Figure
            name="tasks-judged"
            within={(judged) => [' · not ranked: results on ', judged, rows.length === 1 ? ' task' : ' tasks']}
          />
          <Figure
            name="alike"
            within={(alike) => [
              ' · cannot be told apart from ',
              alike,
              places && places.worst - places.best === 1 ? ' other' : ' others',
            ]}
          />
        </small>
      </span>
    </span>
  );
}

function RateCell(standing: Standing): JSX.Element {
  const { index, judged } = standing.total;
  return (
    <>
      <LevelBar of={standing.total} />
      <small>
        <Figure name="passed" within={(passed) => <Evidence of={standing}>{passed} passed</Evidence>} />
        <Figure
          name="bounds"
          within={(bounds) => ['; ', bounds, index ? ' with cut-offs as 0' : ' counting cut-offs']}
        />
        <Figure
          name="unscored"
          within={(unscored) => [judged > 0 && '; ', <span class="lost">{unscored} unscored</span>]}
        />
      </small>
    </>
  );
}

function measureColumn(name: string): Column<Standing> {
  return {
    heading: capitalised(name),
    numeric: true,
    cell: (standing) =>
      Object.hasOwn(standing.total.measures, name) ? (
        <>
          <Evidence of={standing}>
            <Figure name={keyFor('share', name)} />
          </Evidence>
          <Figure name={keyFor('n', name)} within={(n) => <small>n = {n}</small>} />
        </>
      ) : (
        NO_VALUE
      ),
  };
}

function lossColumn(heading: string, field: 'invalid' | 'errors', figure: string): Column<Standing> {
  return {
    heading,
    numeric: true,
    cell: (standing) =>
      standing.total[field] === 0 ? (
        <span class="muted">
          <Figure name={figure} />
        </span>
      ) : (
        <Evidence of={standing}>
          <span class="lost">
            <Figure name={figure} />
          </span>
        </Evidence>
      ),
  };
}

const COST: Column<Standing> = {
  heading: 'Cost',
  numeric: true,
  cell: ({ total }) => (
    <>
      {total.cost === null ? NO_VALUE : <Figure name="cost" />}
      <Figure name="tokens" within={(tokens) => <small>{tokens} tokens out</small>} />
    </>
  ),
};

const TOKENS: Column<Standing> = {
  heading: 'Tokens out',
  numeric: true,
  cell: ({ total: { tokens } }) => (tokens.output === null ? NO_VALUE : <Figure name="tokens" />),
};

/** With no price, tokens are all that is known of the cost. An import has neither. */
function spendingColumns(standings: Standing[]): Column<Standing>[] {
  if (standings.some(({ total }) => total.cost !== null)) return [COST];
  return standings.some(({ total }) => total.tokens.output !== null) ? [TOKENS] : [];
}

export function StandingsTable({ scope, standings }: { scope: string; standings: Standing[] }): JSX.Element {
  const marks = useMarks();
  const byIndex = standings.some(({ total }) => total.index !== undefined);
  const level = byIndex ? 'index' : 'pass rate';
  const basis = byIndex ? [] : measureOrder(standings.flatMap(({ total }) => total.basis));
  const ranked = standings.every(isRanked);
  const columns: Column<Standing>[] = [
    { heading: ranked ? 'Rank and model' : 'Model', cell: ModelCell },
    { heading: `${capitalised(level)}, with its 95% interval`, cell: RateCell, wide: true },
    ...basis.map(measureColumn),
    lossColumn('Cut off', 'invalid', 'cut-off'),
    lossColumn('Errors', 'errors', 'errors'),
    ...spendingColumns(standings),
  ];
  const cutOffsAreWrong = standings[0]?.run.plan.suite.cutoffs === 'wrong';
  return (
    <div class="standings">
      <Table
        caption={`Models by ${level}`}
        columns={columns}
        rows={standings}
        about={(row) => marks.standing(scope, row)}
      />
      <p class="footnote">
        {basis.length > 0 &&
          `A draw passes when it meets the rule for ${listed(basis)}; each score is its mean share of the points. `}
        {byIndex &&
          'On each task a plain solution stands at 0 and the best known at 100, and a better page goes over. A draw passes when it keeps every rule and beats the plain solution. '}
        Every task weighs the same. {cutOffsAreWrong ? 'Cut-offs count as wrong, and errors' : 'Cut-offs and errors'}{' '}
        are left out. {ranked && 'A rank such as 1–3 means that the draws cannot tell those places apart. '}
        <Link to="/method">How it is measured</Link>
      </p>
    </div>
  );
}
