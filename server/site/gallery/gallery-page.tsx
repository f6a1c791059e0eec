import type { JSX } from 'preact';
import { shortId } from '../../../rig/records/hash.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { Pager } from '../components/pager.js';
import { PageHeader } from '../components/prose.js';
import { counted, day } from '../figures.js';
import { bySlug, type PlacedDraw, taskOf, thumbnailOf } from '../lookup.js';
import { pagedRoutes, pageOf } from '../paging.js';
import { runDrawsPath, runPath } from '../paths.js';
import type { Page, PageRequest, Route } from '../route.js';
import { Cards, Picker } from './cards.js';
import { Filters } from './filters.js';
import { choicesIn, type Selection, selectDraws, selectionOf } from './selection.js';

const PAGE_SIZE = 24;

function ByTask({ draws }: { draws: PlacedDraw[] }): JSX.Element {
  const titles = new Map(draws.map((placed) => [placed.draw.task, taskOf(placed).title]));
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

function galleryPage(
  request: PageRequest,
  path: string,
  fixed: Pick<Selection, 'run'> & Partial<Selection>,
): Page | null {
  const { holdings, query } = request;
  const selection = selectionOf(holdings, query, fixed);
  const paged = pageOf(selectDraws(holdings, selection), PAGE_SIZE, request);
  if (!paged) return null;
  const { run } = selection;
  const draws = paged.items.map((draw) => ({ draw, run: holdings.run(draw.run) as HeldRun }));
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

function runGallery(request: PageRequest): Page | null {
  const { holdings, params } = request;
  const run = holdings.run(params.run ?? '');
  if (!run) return null;
  const model = bySlug(run.plan.models, params.model)?.id;
  const task = bySlug(run.plan.tasks, params.task)?.id;
  if ((params.model && !model) || (params.task && !task)) return null;
  return galleryPage(request, runDrawsPath(run.id, model, task), { run, model, task });
}

type List = [path: string, total: number];

function runGalleries(path: string, listsOf: (run: HeldRun) => List[]): Route[] {
  return pagedRoutes({ path, size: PAGE_SIZE, render: runGallery, lists: ({ runs }) => runs.flatMap(listsOf) });
}

export const galleryRoutes: Route[] = [
  ...pagedRoutes({
    path: '/gallery',
    size: PAGE_SIZE,
    render: (request) => galleryPage(request, '/gallery', { run: null }),
    lists: (holdings) => [
      ['/gallery', selectDraws(holdings, selectionOf(holdings, new URLSearchParams(), { run: null })).length],
    ],
  }),
  ...runGalleries('/runs/:run/draws', ({ id, draws }) => [[runDrawsPath(id), draws.length]]),
  ...runGalleries('/runs/:run/draws/:model', ({ id, cells }) =>
    [...cells].map(([model, byTask]) => [runDrawsPath(id, model), [...byTask.values()].flat().length]),
  ),
  ...runGalleries('/runs/:run/draws/:model/:task', ({ id, cells }) =>
    [...cells].flatMap(([model, byTask]) =>
      [...byTask].map(([task, draws]): List => [runDrawsPath(id, model, task), draws.length]),
    ),
  ),
];
