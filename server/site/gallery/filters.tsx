import type { JSX } from 'preact';
import { OUTCOME_TEXTS } from '../../../rig/boards/v1/marks/draws.js';
import type { HeldRun } from '../../holdings/holdings.js';
import { Form, Select } from '../components/form.js';
import { Link } from '../components/link.js';
import { runDrawsPath } from '../paths.js';
import { useSite } from '../site-context.js';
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

export function Filters({ selection }: { selection: Selection }): JSX.Element | null {
  const { holdings, config } = useSite();
  const { run, model, task, outcome, sort } = selection;
  if (config.mode === 'static') {
    if (run) return <NarrowerLists run={run} model={model} />;
    return (
      <p class="intro">
        For one model or task, start from <Link to="/">the leaderboard</Link> or <Link to="/runs">a run</Link>.
      </p>
    );
  }
  const { models, tasks, sorts } = choicesIn(holdings, run);
  const outcomes = Object.entries(OUTCOME_TEXTS).map(([name, { label }]): Option => [name, label]);
  return (
    <Form to={run ? runDrawsPath(run.id) : '/gallery'} label="Filter and sort">
      <Select
        label="Model"
        name="model"
        value={model}
        options={[['', 'All'], ...models.map((id): Option => [id, id])]}
      />
      <Select label="Task" name="task" value={task} options={[['', 'All'], ...tasks]} />
      <Select label="Outcome" name="outcome" value={outcome} options={[['', 'All'], ...outcomes]} />
      <Select label="Order" name="sort" value={sort} options={[...sorts]} />
      <button type="submit" class="button">
        Show
      </button>
    </Form>
  );
}
