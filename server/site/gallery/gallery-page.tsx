import type { JSX } from 'preact';
import { PAGE_SIZES } from '../../../rig/boards/v1/marks/page-sizes.js';
import { shortId } from '../../../rig/records/hash.js';
import { isFramed } from '../../holdings/exhibits.js';
import { type Facet, facetsIn } from '../../holdings/facets.js';
import type { HeldRun, Holdings } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { Pager } from '../components/pager.js';
import { Message, PageHeader } from '../components/prose.js';
import { counted, day } from '../figures.js';
import { bySlug, type PlacedDraw, placed, taskOf, thumbnailOf } from '../lookup.js';
import { type List, pagedRoutes } from '../paging.js';
import { runDrawsPath, runPath } from '../paths.js';
import { aside } from '../questions.js';
import type { Page, PageRequest, Route } from '../route.js';
import { Cards, Picker } from './cards.js';
import { describe } from './description.js';
import { Filters } from './filters.js';
import { findRoutes } from './find-page.js';
import { labelsOf } from './labels.js';
import { type Fixed, type Found, pageOfDraws, type Selection, selectionOf } from './selection.js';

const PAGE_SIZE = PAGE_SIZES.draws;
/** Facets that choose draws by what came of them. */
const SIFTING: readonly Facet[] = ['stale', 'outcome', 'verdict', 'check', 'failure', 'scored', 'rated'];

const labelOf = aside('label', (holdings, tag: string) => labelsOf(holdings).get(tag));

function ByTask({ draws, found }: { draws: PlacedDraw[]; found: Found['found'] }): JSX.Element {
  const titles = new Map(draws.map((each) => [each.draw.task, taskOf(each).title]));
  return (
    <>
      {[...titles].map(([task, title]) => (
        <>
          <h2 class="group-title">{title}</h2>
          <Cards draws={draws.filter(({ draw }) => draw.task === task)} found={found} pickable ofOneTask />
        </>
      ))}
    </>
  );
}

function emptyWords({ holdings, config }: PageRequest, { run, narrowing, search }: Selection): string {
  const isNarrowed = search || facetsIn(narrowing).length > (run ? 1 : 0);
  if (isNarrowed) return `No draw fits ${search ? 'this search' : 'these filters'}.`;
  if (run) return 'This run has no draws yet.';
  if (holdings.runs.length > 0) return 'No run has made a page yet. The draws of other kinds are under their runs.';
  return config.mode === 'private'
    ? 'The gallery is empty so far. `keepbench run` or `keepbench import` fills it.'
    : 'The gallery is empty so far: no draws have been published.';
}

function countWords({ total, unsearched }: Found, { narrowing, search }: Selection): string {
  const isWhole = !search && !facetsIn(narrowing).some(([facet]) => SIFTING.includes(facet));
  const damaged = unsearched > 0 ? ` ${counted(unsearched, 'damaged draw')} could not be searched.` : '';
  return `${counted(total, 'draw')}${isWhole ? ', failures and cut-offs included' : ''}.${damaged}`;
}

async function galleryPage(request: PageRequest, path: string, fixed: Fixed): Promise<Page | null> {
  const { holdings, query } = request;
  const selection = selectionOf(holdings, query, fixed);
  const paged = await pageOfDraws(request, selection, PAGE_SIZE);
  if (!paged) return null;
  const { run, narrowing, sort } = selection;
  const { found } = paged;
  const draws = paged.items.map((draw) => placed(holdings, draw));
  const framed = run ? isFramed(run.plan) : draws.every((each) => isFramed(each.run.plan));
  const { subject, conditions } = describe(narrowing, { get: (tag) => labelOf(holdings, tag) });
  const title = subject || (run ? `${run.plan.suite.title}: the draws` : 'Gallery');
  const description =
    paged.total + paged.unsearched === 0 ? emptyWords(request, selection) : countWords(paged, selection);
  const kicker = run && (
    <Link to={runPath(run.id)}>
      Run {shortId(run.id)} · {day(run.plan.createdAt)}
    </Link>
  );
  const isOfOneTask = new Map(facetsIn(narrowing)).get('task')?.length === 1;
  return {
    title,
    description,
    section: framed ? 'gallery' : 'runs',
    runs: run ? [run.id] : paged.items.map((draw) => draw.run),
    image: paged.items.map((draw) => thumbnailOf(holdings, draw)).find(Boolean),
    body: (
      <>
        <PageHeader kicker={kicker} title={title}>
          <Message text={description} /> {framed && paged.total > 0 && 'Press one to run it.'}
        </PageHeader>
        <Filters selection={selection} conditions={conditions} />
        {!framed && <Cards draws={draws} found={found} />}
        {framed && paged.total > 0 && (
          <Picker>
            {sort || isOfOneTask ? (
              <Cards draws={draws} found={found} pickable />
            ) : (
              <ByTask draws={draws} found={found} />
            )}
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

function runGalleries(path: string, narrowings: (run: HeldRun) => Omit<Fixed, 'run'>[]): Route[] {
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
  ...findRoutes,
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
