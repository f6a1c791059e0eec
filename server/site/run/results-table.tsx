import type { JSX } from 'preact';
import type { TaskRecord } from '../../../rig/records/plan.js';
import type { MeasureMean, ResultRow, RunSummary } from '../../../rig/report/results.js';
import { countsText, NO_VALUE } from '../../../rig/report/wording.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { HeldRun } from '../../holdings/holdings.js';
import { Marks } from '../components/labels.js';
import { Link } from '../components/link.js';
import { RateBar } from '../components/rate.js';
import { type Column, Table } from '../components/table.js';
import { count, points } from '../figures.js';
import { capitalised } from '../outcome.js';
import { runDrawsPath, taskSideBySidePath } from '../paths.js';

/** Past this many tasks, one table of all reads better than a table for each. */
const TASKS_APART = 12;

export interface Result {
  task: TaskRecord;
  row: ResultRow;
}

/** A report's rows by task, then by model. */
export function resultsByTask({ plan, results }: RunSummary): Result[] {
  return plan.tasks.flatMap((task, taskIndex) =>
    plan.models.flatMap((_, modelIndex) => {
      const row = results[modelIndex * plan.tasks.length + taskIndex];
      return row ? { task, row } : [];
    }),
  );
}

function Mean({ mean: measure, to }: { mean: MeasureMean | undefined; to: string }): JSX.Element {
  const { mean = null, max = null, n = 0, bounds = null, checkFailed = 0 } = measure ?? {};
  return (
    <>
      {mean === null || max === null ? (
        NO_VALUE
      ) : (
        <Link to={to} class="figure">
          {points(mean)}/{points(max)}
        </Link>
      )}
      {n > 0 && <small>n = {count(n)}</small>}
      {bounds && <small>{`[${points(bounds.low)}–${points(bounds.high)}]`}</small>}
      {checkFailed > 0 && <small class="lost">{count(checkFailed)} unchecked</small>}
    </>
  );
}

/** Left out where a task has one draw: a rate of 0% or 100% would only repeat its outcome. */
const PASS_RATE: Column<Result> = {
  heading: 'Pass rate',
  wide: true,
  cell: ({ row }) => <RateBar rate={row.passRate} />,
};

interface ResultsProps {
  run: HeldRun;
  report: RunSummary;
  results: Result[];
}

function ResultsTable({ run, report, results, namesTasks }: ResultsProps & { namesTasks: boolean }): JSX.Element {
  const pathOf = ({ model, task }: ResultRow): string => runDrawsPath(run.id, model, task);
  // The marks are of the draws as they are now, so an earlier version of the figures has none.
  const marks: Column<Result> = {
    heading: 'Draws',
    wide: true,
    cell: ({ row }) => <Marks draws={run.cells.get(row.model)?.get(row.task) ?? []} all={pathOf(row)} />,
  };
  const columns: Column<Result>[] = [
    {
      heading: namesTasks ? 'Task' : 'Model',
      cell: ({ task, row }) => (
        <>
          <Link to={pathOf(row)} class="name">
            {namesTasks ? task.title : row.model}
          </Link>
          <small>
            {namesTasks && run.plan.models.length > 1 && <span class="name">{row.model}: </span>}
            {countsText(row)}
          </small>
        </>
      ),
    },
    ...(report === run.report ? [marks] : []),
    ...(run.plan.draws > 1 ? [PASS_RATE] : []),
    ...report.basis.map(
      (name): Column<Result> => ({
        heading: capitalised(name),
        numeric: true,
        cell: ({ row }) => <Mean mean={row.measures[name]} to={pathOf(row)} />,
      }),
    ),
  ];
  return <Table caption="Results by task and model" columns={columns} rows={results} />;
}

export function Results({ run, report, results }: ResultsProps): JSX.Element {
  if (run.plan.tasks.length > TASKS_APART)
    return <ResultsTable run={run} report={report} results={results} namesTasks />;
  return (
    <div class="results">
      {[...new Set(results.map(({ task }) => task))].map((task) => (
        <>
          <div class="task-heading">
            <h3>{task.title}</h3>
            {isFramed(run.plan) && <Link to={taskSideBySidePath(run.id, task.id)}>Run them side by side</Link>}
          </div>
          <ResultsTable
            run={run}
            report={report}
            results={results.filter((each) => each.task === task)}
            namesTasks={false}
          />
        </>
      ))}
    </div>
  );
}
