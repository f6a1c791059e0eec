import { OUTCOME_TEXTS } from '../../../rig/boards/v1/marks/draws.js';
import type { SuiteBoard } from '../../../rig/boards/v2/suite-board.js';
import { shortId } from '../../../rig/records/hash.js';
import { failureText } from '../../../rig/report/failures.js';
import { type Facet, tag } from '../../holdings/facets.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { everySuiteBoard } from '../../holdings/suite-boards.js';
import { day } from '../figures.js';
import { capitalised } from '../outcome.js';

type Label = [facet: Facet, value: string, text: string];

function* labelsOfRun({ id, plan, report, portions }: HeldRun): Generator<Label> {
  yield ['run', id, `${shortId(id)}, ${day(plan.createdAt)}`];
  for (const model of plan.models) yield ['model', model.id, model.id];
  for (const task of plan.tasks) yield ['task', task.id, task.title];
  for (const name of report.basis) yield ['scored', name, name];
  for (const { failures } of portions) {
    for (const { kind } of failures.byKind) yield ['failure', kind, capitalised(failureText(kind))];
    for (const { check } of failures.byCheck) yield ['check', check, check.replace('/', ': ').replaceAll('_', ' ')];
  }
}

function* labelsOfBoard({ id, suite, origin, rows, history, tasks }: SuiteBoard): Generator<Label> {
  const title = origin === 'measured' ? suite.title : `${suite.title} (${origin})`;
  yield ['board', id, title];
  yield ['stale', id, title];
  for (const row of rows) yield ['entrant', row.id, row.label];
  for (const row of history) yield ['entrant', row.id, `${row.label}, until ${day(row.to)}`];
  for (const { version } of tasks.flatMap((task) => [task, ...task.others])) {
    yield ['version', version.id, `that of ${day(version.since)} (${version.id.slice(0, 6)})`];
  }
}

/** Where runs differ, as over a task's title, the newest has its way. */
export function labelsOf(holdings: Holdings): ReadonlyMap<string, string> {
  return holdings.remember('labels of facets', () => {
    const all: Label[] = [
      ...Object.entries(OUTCOME_TEXTS).map(([name, { label }]): Label => ['outcome', name, label]),
      ['verdict', 'passed', 'a pass'],
      ['verdict', 'failed', 'a failure'],
      ['rated', 'yes', 'yes'],
      ...holdings.runs.toReversed().flatMap((run) => [...labelsOfRun(run)]),
      ...everySuiteBoard(holdings).flatMap((board) => [...labelsOfBoard(board)]),
    ];
    return new Map(all.map(([facet, value, text]) => [tag(facet, value), text]));
  });
}
