import type { JSX } from 'preact';
import { isFramed } from '../../holdings/exhibits.js';
import { catalogueOf } from '../compare/entries.js';
import { modelPath } from '../compare/paths.js';
import { Link } from '../components/link.js';
import { taskPathOf } from '../leaderboard/paths.js';
import { taskSideBySidePath } from '../paths.js';
import { aside } from '../questions.js';
import { taskAddress } from '../run/tasks-page.js';
import { useSite } from '../site-context.js';
import type { DrawEvidence } from './evidence.js';
import { sharingTitle } from './sharing.js';

const pageOfTask = aside('page of task', (holdings, id: string, task: string) => taskPathOf(holdings, { id }, task));
const hasPage = aside('model has a page', (holdings, model: string) => catalogueOf(holdings).histories.has(model));

/** The parts of a draw's page, and the pages of what it belongs to. */
export function DrawLinks({ run, draw, score }: DrawEvidence): JSX.Element {
  const { holdings } = useSite();
  const framed = isFramed(run.plan);
  const taskPath = pageOfTask(holdings, run.id, draw.task);
  return (
    <p class="links">
      {score?.artifact && <a href="#source">{framed ? 'Source' : 'The change'}</a>}
      <a href="#exchange">Prompt and answer</a>
      <a href="#checksums">Checksums</a>
      <a href="#cite">{sharingTitle(run.plan)}</a>
      <Link to={taskAddress(run, draw.task)}>Controls</Link>
      {framed && <Link to={taskSideBySidePath(run.id, draw.task)}>This task side by side</Link>}
      {taskPath && <Link to={taskPath}>Every model on this task</Link>}
      {hasPage(holdings, draw.model) && <Link to={modelPath(draw.model)}>This model on every task</Link>}
    </p>
  );
}
