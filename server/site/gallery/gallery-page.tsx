import type { JSX } from 'preact';
import { PAGE_SIZES } from '../../../rig/boards/v1/marks/page-sizes.js';
import { shortId } from '../../../rig/records/hash.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import type { DrawFilter } from '../../holdings/queries.js';
import { Link } from '../components/link.js';
import { Pager } from '../components/pager.js';
import { PageHeader } from '../components/prose.js';
import { counted, day } from '../figures.js';
import { bySlug, type PlacedDraw, placed, taskOf, thumbnailOf } from '../lookup.js';
import { type List, pagedRoutes } from '../paging.js';
import { runDrawsPath, runPath } from '../paths.js';
import type { Page, PageRequest, Route } from '../route.js';
import { Cards, Picker } from './cards.js';
import { Filters } from './filters.js';
import { choicesIn, pageOfDraws, type Selection, selectionOf } from './selection.js';

const PAGE_SIZE = PAGE_SIZES.draws;

function ByTask({ draws }: { draws: PlacedDraw[] }): JSX.Element {
  const titles = new Map(draws.map((each) => [each.draw.task, taskOf(each).title]));
  return (
    <>
      {[...titles].map(([task, title]) => (
        <>
          <h2 class="group-title">{title}</h2>
          <Cards draws={draws.filter(({ draw }) => draw.task === task)} pickable ofOneTask />
        </>
      ))}
    </>
  );
}

function titleOf(holdings: Holdings, { run, model, task }: Selection): string {
  const { models, tasks } = choicesIn(holdings, run);
  // Only names that the holdings know, or a link could put any words in the page's title.
  const known = [models.includes(model) && model, tasks.get(task)].filter(Boolean);
  return known.join(' on ') || (run ? `${run.plan.suite.title}: the draws` : 'Gallery');
}

async function galleryPage(
  request: PageRequest,
  path: string,
  fixed: Pick<Selection, 'run'> & Partial<Selection>,
): Promise<Page | null> {
  const { holdings, query } = request;
  const selection = selectionOf(holdings, query, fixed);
  const paged = await pageOfDraws(request, selection, PAGE_SIZE);
  if (!paged) return null;
  const { run } = selection;
  const draws = paged.items.map((draw) => placed(holdings, draw));
  const framed = !run || isFramed(run.plan);
  const title = titleOf(holdings, selection);
  const description =
    paged.total === 0
      ? 'There is no such draw.'
      : `${counted(paged.total, 'draw')}${selection.outcome ? '' : ', failures and cut-offs included'}.`;
  const kicker = run && (
    <Link to={runPath(run.id)}>
      Run {shortId(run.id)} · {day(run.plan.createdAt)}
    </Link>
  );
  return {
    title,
    description,
    section: framed ? 'gallery' : 'runs',
    runs: run ? [run.id] : paged.items.map((draw) => draw.run),
    image: paged.items.map((draw) => thumbnailOf(holdings, draw)).find(Boolean),
    body: (
      <>
        <PageHeader kicker={kicker} title={title}>
          {description} {framed && paged.total > 0 && 'Press one to run it.'}
        </PageHeader>
        <Filters selection={selection} />
        {!framed && <Cards draws={draws} />}
        {framed && paged.total > 0 && (
          <Picker>
            {selection.sort || selection.task ? <Cards draws={draws} pickable /> : <ByTask draws={draws} />}
          </Picker>
        )}
        <Pager paged={paged} path={path} query={query} />
      </>
    ),
  };
}

async function runGallery(request: PageRequest): Promise<Page | null> {
  const { holdings, params } = request;
  const run = holdings.run(params.run ?? '');
  if (!run) return null;
  const model = bySlug(run.plan.models, params.model)?.id;
  const task = bySlug(run.plan.tasks, params.task)?.id;
  if ((params.model && !model) || (params.task && !task)) return null;
  return galleryPage(request, runDrawsPath(run.id, model, task), { run, model, task });
}

function runGalleries(path: string, narrowings: (run: HeldRun) => DrawFilter[]): Route[] {
  const lists = ({ runs, draws }: Holdings): Promise<List[]> =>
    Promise.all(
      runs.flatMap((run) =>
        narrowings(run).map(
          async ({ model, task }): Promise<List> => [
            runDrawsPath(run.id, model, task),
            await draws.count({ run: run.id, model, task }),
          ],
        ),
      ),
    );
  return pagedRoutes({ path, size: PAGE_SIZE, render: runGallery, lists });
}

export const galleryRoutes: Route[] = [
  ...pagedRoutes({
    path: '/gallery',
    size: PAGE_SIZE,
    render: (request) => galleryPage(request, '/gallery', { run: null }),
    lists: async ({ draws }) => [['/gallery', await draws.count({})]],
  }),
  ...runGalleries('/runs/:run/draws', () => [{}]),
  ...runGalleries('/runs/:run/draws/:model', ({ plan }) => plan.models.map(({ id }) => ({ model: id }))),
  ...runGalleries('/runs/:run/draws/:model/:task', ({ report }) => report.results),
];
