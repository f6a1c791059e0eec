import { Pager } from '../components/pager.js';
import { PageHeader } from '../components/prose.js';
import { pagedRoutes, pageOf } from '../paging.js';
import type { Route } from '../route.js';
import { CorrectionNotice } from './notices.js';

const PATH = '/corrections';
const PAGE_SIZE = 50;
const PROMISE = 'Nothing published here disappears. A mistake gets a dated, signed note beside the original.';

export const correctionRoutes: Route[] = pagedRoutes({
  path: PATH,
  size: PAGE_SIZE,
  lists: ({ publication }) => [[PATH, publication.corrections.length]],
  render(request) {
    const paged = pageOf(request.holdings.publication.corrections.toReversed(), PAGE_SIZE, request);
    if (!paged) return null;
    return {
      title: 'Corrections',
      description: PROMISE,
      body: (
        <>
          <PageHeader title="Corrections">{PROMISE}</PageHeader>
          {paged.total === 0 && <p class="prose">There has been none.</p>}
          {paged.items.map((correction) => (
            <CorrectionNotice {...correction} />
          ))}
          <Pager paged={paged} path={PATH} query={request.query} />
        </>
      ),
    };
  },
});
