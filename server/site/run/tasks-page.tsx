import type { JSX } from 'preact';
import { PAGE_SIZES } from '../../../rig/boards/v1/marks/page-sizes.js';
import { traitsOf } from '../../../rig/kinds/kinds.js';
import { type Hash, shortId } from '../../../rig/records/hash.js';
import type { ControlResult } from '../../../rig/records/score.js';
import { unlessDamaged } from '../../holdings/damage.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { HeldRun } from '../../holdings/holdings.js';
import { BlobLink } from '../components/blob-link.js';
import { Figure } from '../components/figure.js';
import { Link } from '../components/link.js';
import { Pager } from '../components/pager.js';
import { Badge, Notice, PageHeader, Part } from '../components/prose.js';
import { viewUrl } from '../components/stage.js';
import { type Column, Table } from '../components/table.js';
import { TextBlock } from '../components/text-block.js';
import { withdrawalOf } from '../lookup.js';
import { pagedRoutes, pageOf, pagePath } from '../paging.js';
import { runPath, slug, tasksPath } from '../paths.js';
import type { Page, PageRequest, Route } from '../route.js';
import { useSite } from '../site-context.js';
import { readStoredText } from '../stored-text.js';
import { BUILT_IN_CONTROLS } from './controls-line.js';
import { RecordLink } from './results-table.js';

const PAGE_SIZE = PAGE_SIZES.tasks;
const PURPOSE =
  'A control is a case whose score is known: some must pass and some must fail. If one misbehaves, nothing is measured.';

/** Where a task's prompt and controls are. */
export function taskAddress({ id, plan }: HeldRun, task: string): string {
  const page = Math.floor(plan.tasks.findIndex((each) => each.id === task) / PAGE_SIZE) + 1;
  return `${pagePath(tasksPath(id), page)}#${slug(task)}`;
}

/** A control that began as a model's answer may be kept as one. */
async function compressedControls(
  { holdings, config }: PageRequest,
  run: HeldRun,
  tasks: string[],
): Promise<Set<Hash>> {
  const results = tasks.flatMap((task) => run.controls.get(task) ?? []).flatMap(({ record }) => record.results);
  const files = new Set(
    config.mode === 'static' ? results.flatMap(({ file }) => (file && !withdrawalOf(holdings, file) ? file : [])) : [],
  );
  const stored = await Promise.all([...files].map((file) => unlessDamaged(holdings.store.findStored(file))));
  return new Set(stored.flatMap((blob) => (blob?.compressed ? blob.hash : [])));
}

interface ControlsTableProps {
  run: HeldRun;
  id: string;
  results: ControlResult[];
  compressed: ReadonlySet<Hash>;
}

function ControlsTable({ run, id, results, compressed }: ControlsTableProps): JSX.Element {
  const { holdings, config } = useSite();
  const fileLinks = ({ file, name }: ControlResult): JSX.Element | null =>
    file && !withdrawalOf(holdings, file) ? (
      <small>
        {isFramed(run.plan) && [<a href={viewUrl(config.artifactUrl, file)}>Run it</a>, ' · ']}
        <BlobLink hash={file} compressed={compressed.has(file)} download={`${name}.txt`}>
          Download
        </BlobLink>
      </small>
    ) : null;
  const columns: Column<ControlResult>[] = [
    {
      heading: 'Control',
      cell: (result) => [
        <span class="name">
          <Figure name="name" />
        </span>,
        fileLinks(result),
      ],
    },
    { heading: 'Score', cell: () => <Figure name="measure" /> },
    {
      heading: 'Behaved',
      cell: ({ ok }) => (
        <Badge tone={ok ? 'good' : 'bad'}>
          <Figure name="behaved" />
        </Badge>
      ),
    },
    { heading: 'Expected', cell: () => <Figure name="expected" /> },
    { heading: 'Got', cell: () => <Figure name="got" /> },
  ];
  return (
    <Table
      caption="Controls"
      columns={columns}
      rows={results}
      about={(result, index) => holdings.figures.marks.control(run.id, id, result, index)}
    />
  );
}

async function tasksPage(request: PageRequest): Promise<Page | null> {
  const { holdings, params, query } = request;
  const run = holdings.run(params.run ?? '');
  const paged = run && pageOf(run.plan.tasks, PAGE_SIZE, request);
  if (!run || !paged) return null;
  const tasks = await Promise.all(
    paged.items.map(async (task) => ({ task, prompt: await readStoredText(holdings, task.prompt) })),
  );
  const compressed = await compressedControls(
    request,
    run,
    paged.items.map(({ id }) => id),
  );
  return {
    title: `Tasks and controls of ${run.plan.suite.title}`,
    description: PURPOSE,
    section: 'runs',
    runs: [run.id],
    body: (
      <>
        <PageHeader kicker={<Link to={runPath(run.id)}>Run {shortId(run.id)}</Link>} title="Tasks and controls">
          {PURPOSE}
        </PageHeader>
        {tasks.map(({ task, prompt }) => (
          <Part
            id={slug(task.id)}
            title={task.title}
            intro={traitsOf(task).scaleOf(task) && <RecordLink run={run} task={task} />}
          >
            {traitsOf(task).hasBuiltInControls(task) && <Notice>This task uses {BUILT_IN_CONTROLS}</Notice>}
            <details>
              <summary>Prompt</summary>
              <TextBlock label={`Prompt of ${task.id}`} stored={prompt} />
            </details>
            {run.controls
              .get(task.id)
              ?.map(({ id, record }) => (
                <ControlsTable run={run} id={id} results={record.results} compressed={compressed} />
              )) ?? <p class="muted">No draw of this task has been scored.</p>}
          </Part>
        ))}
        <Pager paged={paged} path={tasksPath(run.id)} query={query} />
      </>
    ),
  };
}

export const tasksRoutes: Route[] = pagedRoutes({
  path: tasksPath(':run'),
  size: PAGE_SIZE,
  render: tasksPage,
  lists: ({ runs }) => runs.map(({ id, plan }) => [tasksPath(id), plan.tasks.length]),
});
