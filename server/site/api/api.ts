import type { Holdings } from '../../holdings/holdings.js';
import { everyDrawId, readEvidence } from '../draw/evidence.js';
import { selectDraws, selectionOf } from '../gallery/selection.js';
import { boardStandings } from '../leaderboard/board.js';
import { type Board, boardsOf } from '../leaderboard/boards.js';
import { type Paged, pageAddress, pagedRoutes, pageOf, wholeNumber } from '../paging.js';
import { type Download, type PageRequest, type Route, singleRoute } from '../route.js';
import { boardJson, correctionJson, drawDetailJson, drawJson, runDetailJson, runJson, standingJson } from './shapes.js';

const PAGE_SIZE = 100;
const LARGEST_PAGE = 500;

function json(value: object): Download {
  return { type: 'application/json; charset=utf-8', content: `${JSON.stringify(value)}\n` };
}

interface Listing<Item> {
  /** The key of the items in the answer. */
  name: string;
  path: string;
  lists(holdings: Holdings): [path: string, total: number][];
  all(request: PageRequest): readonly Item[] | undefined;
  shape(request: PageRequest, paged: Paged<Item>, size: number): object[];
}

function listing<Item>({ name, path, lists, all, shape }: Listing<Item>): Route[] {
  const render = (request: PageRequest): Download | null => {
    const { params, query, config } = request;
    const size = wholeNumber('limit', query.get('limit') ?? String(PAGE_SIZE), LARGEST_PAGE);
    const items = all(request);
    const paged = items && pageOf(items, size, request);
    if (!paged) return null;
    const { page, pages, total } = paged;
    const own = path.replace(/:(\w+)/g, (_, param: string) => params[param] ?? '');
    const next = page < pages ? config.siteUrl + pageAddress(own, page + 1, query) : null;
    return json({ page, pages, total, next, [name]: shape(request, paged, size) });
  };
  return pagedRoutes({ path, size: PAGE_SIZE, render, lists });
}

const boardOf = ({ holdings, params }: PageRequest): Board | undefined =>
  boardsOf(holdings).find(({ id }) => id === params.board);

export const apiRoutes: Route[] = [
  singleRoute('/api/index.json', ({ config: { siteUrl } }) =>
    json({
      runs: `${siteUrl}/api/runs.json`,
      run: `${siteUrl}/api/runs/{run}.json`,
      draws: `${siteUrl}/api/runs/{run}/draws.json`,
      draw: `${siteUrl}/api/draws/{draw}.json`,
      leaderboards: `${siteUrl}/api/leaderboards.json`,
      corrections: `${siteUrl}/api/corrections.json`,
      blob: `${siteUrl}/blobs/sha256/{hash}`,
    }),
  ),
  ...listing({
    name: 'runs',
    path: '/api/runs.json',
    lists: ({ runs }) => [['/api/runs.json', runs.length]],
    all: ({ holdings }) => holdings.runs,
    shape: (request, { items }) => items.map((run) => runJson(request, run)),
  }),
  {
    path: '/api/runs/:run.json',
    paths: ({ runs }) => runs.map(({ id }) => `/api/runs/${id}.json`),
    render(request) {
      const run = request.holdings.run(request.params.run ?? '');
      return run ? json(runDetailJson(request, run)) : null;
    },
  },
  ...listing({
    name: 'draws',
    path: '/api/runs/:run/draws.json',
    lists: ({ runs }) => runs.map(({ id, draws }) => [`/api/runs/${id}/draws.json`, draws.length]),
    all({ holdings, params, query }) {
      const run = holdings.run(params.run ?? '');
      return run && selectDraws(holdings, selectionOf(holdings, query, { run }));
    },
    shape: (request, { items }) => items.map((draw) => drawJson(request, draw)),
  }),
  {
    path: '/api/draws/:draw.json',
    paths: (holdings) => everyDrawId(holdings).map((id) => `/api/draws/${id}.json`),
    async render(request) {
      const evidence = await readEvidence(request.holdings, request.params.draw ?? '');
      return evidence && json(drawDetailJson(request, evidence));
    },
  },
  ...listing({
    name: 'leaderboards',
    path: '/api/leaderboards.json',
    lists: (holdings) => [['/api/leaderboards.json', boardsOf(holdings).length]],
    all: ({ holdings }) => boardsOf(holdings),
    shape: (request, { items }) => items.map((board) => boardJson(request, board)),
  }),
  ...listing({
    name: 'standings',
    path: '/api/leaderboards/:board.json',
    lists: (holdings) => boardsOf(holdings).map(({ id, entries }) => [`/api/leaderboards/${id}.json`, entries.length]),
    all: (request) => boardOf(request)?.entries,
    shape(request, { page }, size) {
      const board = boardOf(request);
      const standings = board ? boardStandings(request.holdings, board, (page - 1) * size, size) : [];
      return standings.map((standing) => standingJson(request.holdings, standing));
    },
  }),
  ...listing({
    name: 'corrections',
    path: '/api/corrections.json',
    lists: ({ publication }) => [['/api/corrections.json', publication.corrections.length]],
    all: ({ holdings }) => holdings.publication.corrections.toReversed(),
    shape: (_request, { items }) => items.map(correctionJson),
  }),
];
