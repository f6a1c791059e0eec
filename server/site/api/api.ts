import { drawnIn } from '../../../rig/boards/board.js';
import { unlessDamaged } from '../../holdings/damage.js';
import type { Holdings } from '../../holdings/holdings.js';
import { findDamage } from '../../holdings/stranded.js';
import { everyDrawPath, readEvidence } from '../draw/evidence.js';
import { pageOfDraws, selectionOf } from '../gallery/selection.js';
import { type List, type Paged, pageAddress, pagedRoutes, pageOf, wholeNumber } from '../paging.js';
import { type Download, type Eventually, type PageRequest, type Route, singleRoute } from '../route.js';
import { boardJson, listedBoards, rowCount, standingsJson, standingsPath } from './boards.js';
import { correctionJson, drawDetailJson, drawJson, runDetailJson, runJson } from './shapes.js';

export const API_PAGE_SIZE = 100;
const LARGEST_PAGE = 500;
const DAMAGED = 'A record of this draw or of its run is missing or does not match its hash, so it has no scores here.';

export function json(value: object): Download {
  return { type: 'application/json; charset=utf-8', content: `${JSON.stringify(value)}\n` };
}

interface Listing {
  /** The key of the items in the answer. */
  name: string;
  path: string;
  lists(holdings: Holdings): List[];
  /** `beside` goes into the answer next to the items. */
  page(request: PageRequest, size: number): Eventually<(Paged<object> & { beside?: object }) | null>;
}

function listing({ name, path, lists, page: read }: Listing): Route[] {
  const render = async (request: PageRequest): Promise<Download | null> => {
    const { params, query, config } = request;
    const paged = await read(request, wholeNumber('limit', query.get('limit') ?? String(API_PAGE_SIZE), LARGEST_PAGE));
    if (!paged) return null;
    const { page, pages, total, items, beside } = paged;
    const own = path.replace(/:(\w+)/g, (_, param: string) => params[param] ?? '');
    const next = page < pages ? config.siteUrl + pageAddress(own, page + 1, query) : null;
    return json({ page, pages, total, next, ...beside, [name]: items });
  };
  return pagedRoutes({ path, size: API_PAGE_SIZE, render, lists });
}

function shaped<Item>(paged: Paged<Item> | null, shape: (item: Item) => object): Paged<object> | null {
  return paged && { ...paged, items: paged.items.map(shape) };
}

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
    page: (request, size) => shaped(pageOf(request.holdings.runs, size, request), (run) => runJson(request, run)),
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
    lists: ({ runs }) => runs.map(({ id, report }) => [`/api/runs/${id}/draws.json`, drawnIn(report)]),
    async page(request, size) {
      const { holdings, params, query } = request;
      const run = holdings.run(params.run ?? '');
      if (!run) return null;
      return shaped(await pageOfDraws(request, selectionOf(holdings, query, { run }), size), (draw) =>
        drawJson(request, draw),
      );
    },
  }),
  {
    path: '/api/draws/:draw.json',
    paths: (holdings) => everyDrawPath(holdings, (id) => `/api/draws/${id}.json`),
    async render(request) {
      const id = request.params.draw ?? '';
      const evidence = await unlessDamaged(readEvidence(request.holdings, id));
      if (evidence) return json(drawDetailJson(request, evidence));
      const damage = await findDamage(request.holdings, id);
      return damage && json({ id, status: 'damaged', ...damage, message: DAMAGED });
    },
  },
  ...listing({
    name: 'leaderboards',
    path: '/api/leaderboards.json',
    lists: (holdings) => [['/api/leaderboards.json', listedBoards(holdings).length]],
    page: (request, size) =>
      shaped(pageOf(listedBoards(request.holdings), size, request), (board) => boardJson(request, board)),
  }),
  ...listing({
    name: 'standings',
    path: '/api/leaderboards/:board.json',
    lists: (holdings) => listedBoards(holdings).map((board) => [standingsPath(board.id), rowCount(board)]),
    page: standingsJson,
  }),
  ...listing({
    name: 'corrections',
    path: '/api/corrections.json',
    lists: ({ publication }) => [['/api/corrections.json', publication.corrections.length]],
    page: (request, size) =>
      shaped(pageOf(request.holdings.publication.corrections.toReversed(), size, request), correctionJson),
  }),
];
