import type { JSX } from 'preact';
import { OUTCOME_TEXTS } from '../../../rig/boards/v1/marks/draws.js';
import { MAX_SOUGHT_LENGTH } from '../../../rig/store/find-text.js';
import { type Facet, facetsIn, queryOf } from '../../holdings/facets.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { findSuiteBoard } from '../../holdings/suite-boards.js';
import { Form, Select } from '../components/form.js';
import { Link } from '../components/link.js';
import { runDrawsPath } from '../paths.js';
import { useSite } from '../site-context.js';
import { type Condition, labelIn } from './description.js';
import { labelsOf } from './labels.js';
import { choicesIn, type Selection } from './selection.js';

const MOST_LINKS = 40;

type Option = [value: string, text: string];

/** An export cannot filter, but it holds the draws of each model in a run and of each model on each task. */
function NarrowerLists({ run, model }: { run: HeldRun; model: string }): JSX.Element | null {
  const { models, tasks } = run.plan;
  const links: Option[] = model
    ? tasks.slice(0, MOST_LINKS).map(({ id, title }) => [runDrawsPath(run.id, model, id), title])
    : models.slice(0, MOST_LINKS).map(({ id }) => [runDrawsPath(run.id, id), id]);
  return (
    <nav class="links" aria-label="Other lists">
      {model && <Link to={runDrawsPath(run.id)}>Every model</Link>}
      {links.map(([path, text]) => (
        <Link to={path} class="name">
          {text}
        </Link>
      ))}
    </nav>
  );
}

interface Menu {
  facet: Facet;
  label: string;
  values: string[];
}

function menusOf(holdings: Holdings, { run, narrowing }: Selection): Menu[] {
  const { models, tasks, failures } = choicesIn(holdings, run);
  const board = findSuiteBoard(holdings, [narrowing.board ?? [], narrowing.stale ?? []].flat()[0]);
  return [
    board
      ? { facet: 'entrant', label: 'Model', values: board.rows.map(({ id }) => id) }
      : { facet: 'model', label: 'Model', values: models },
    { facet: 'task', label: 'Task', values: board?.tasks.map(({ task }) => task) ?? [...tasks.keys()] },
    { facet: 'outcome', label: 'Outcome', values: Object.keys(OUTCOME_TEXTS) },
    { facet: 'failure', label: 'Kind of failure', values: failures.byKind.map(({ kind }) => kind) },
    { facet: 'check', label: 'Failing check', values: failures.byCheck.map(({ check }) => check).sort() },
  ];
}

/** What no menu can show is kept in the form, and each part of it can be dropped. */
function Kept({ selection, conditions }: FiltersProps): JSX.Element | null {
  if (conditions.length === 0) return null;
  const given = new Map(facetsIn(selection.narrowing));
  const without = (facet: Facet): string => {
    const query = queryOf({ ...selection.narrowing, [facet]: [] });
    if (selection.search) query.set('q', selection.search);
    if (selection.sort) query.set('sort', selection.sort);
    return `/gallery?${query}`;
  };
  return (
    <ul class="conditions">
      {conditions.map(({ facet, text }) => (
        <li>
          {given.get(facet)?.map((value) => (
            <input type="hidden" name={facet} value={value} />
          ))}
          <span class="name">{text}</span>{' '}
          <Link to={without(facet)}>
            Drop<span class="unseen"> {text}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

interface FiltersProps {
  selection: Selection;
  conditions: Condition[];
}

export function Filters({ selection, conditions }: FiltersProps): JSX.Element | null {
  const { holdings, config } = useSite();
  const { run, narrowing, search, sort } = selection;
  const given = new Map(facetsIn(narrowing));
  if (!run && holdings.runs.length === 0) return null;
  if (config.mode === 'static') {
    if (run) return <NarrowerLists run={run} model={given.get('model')?.[0] ?? ''} />;
    return (
      <p class="intro">
        For one model or task, start from <Link to="/">the leaderboard</Link> or <Link to="/runs">a run</Link>.
      </p>
    );
  }
  const labels = labelsOf(holdings);
  const menus = menusOf(holdings, selection).flatMap(({ facet, label, values }) => {
    const chosen = given.get(facet) ?? [];
    const options = [...new Set([...values, ...chosen])].map((value): Option => [value, labelIn(labels, facet, value)]);
    return chosen.length > 1 || options.length === 0 ? [] : { facet, label, value: chosen[0] ?? '', options };
  });
  const isShown = (facet: Facet): boolean => (facet === 'run' && !!run) || menus.some((menu) => menu.facet === facet);
  return (
    <Form to={run ? runDrawsPath(run.id) : '/gallery'} label="Filter and sort">
      <Kept selection={selection} conditions={conditions.filter(({ facet }) => !isShown(facet))} />
      {menus.map(({ facet, label, value, options }) => (
        <Select label={label} name={facet} value={value} options={[['', 'All'], ...options]} />
      ))}
      <Select label="Order" name="sort" value={sort} options={[...choicesIn(holdings, run).sorts]} />
      {config.mode === 'private' && (
        <label class="field">
          <span>Search answers and reasoning</span>
          <input type="search" name="q" value={search} maxLength={MAX_SOUGHT_LENGTH} />
        </label>
      )}
      <button type="submit" class="button">
        Show
      </button>
    </Form>
  );
}
