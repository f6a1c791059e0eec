import type { JSX } from 'preact';
import type { Board } from '../../../rig/boards/board.js';
import { PAGE_SIZES } from '../../../rig/boards/v1/marks/page-sizes.js';
import { shortId } from '../../../rig/records/hash.js';
import { boardStandings, boardsOf, findBoard } from '../../holdings/boards.js';
import type { Holdings } from '../../holdings/holdings.js';
import { Link } from '../components/link.js';
import { Pager } from '../components/pager.js';
import { Notice, PageHeader, Part } from '../components/prose.js';
import { counted } from '../figures.js';
import { Cards } from '../gallery/cards.js';
import { thumbnailOf } from '../lookup.js';
import { pagedRoutes, pageOf, placeOf } from '../paging.js';
import { type Page, type PageRequest, type Route, singleRoute } from '../route.js';
import { RunsTable } from '../run/runs-page.js';
import { useSite } from '../site-context.js';
import { BoardIntro, boardPath, boardTitle, firstDraws } from './board.js';
import { StandingsTable } from './standings-table.js';

export const BOARDS_A_PAGE = PAGE_SIZES.boards;
const ROWS_ON_FRONT = PAGE_SIZES.standingsOnFront;
export const ROWS_A_PAGE = PAGE_SIZES.standings;
const CARDS_ON_FRONT = 4;
const RUNS_ON_FRONT = 5;
const PITCH = 'Every score here leads to what the model made, and to the prompt, answer and reasoning behind it.';

function NoResults(): JSX.Element {
  if (useSite().config.mode !== 'private') return <p class="prose">No ranked result has been published yet.</p>;
  return (
    <p class="prose">
      There is nothing to rank yet. Start with <code>keepbench run simulations --model PROVIDER/NAME</code>, and the
      results appear here as they come in.
    </p>
  );
}

function Unreadable({ holdings: { unreadable } }: { holdings: Holdings }): JSX.Element | null {
  if (unreadable.length === 0) return null;
  return (
    <Notice tone="bad">
      {counted(unreadable.length, 'run')} could not be read and {unreadable.length === 1 ? 'is' : 'are'} missing from
      these pages: {unreadable.map(shortId).join(', ')}. <code>keepbench verify</code> names the damage.
    </Notice>
  );
}

async function frontPage(request: PageRequest): Promise<Page | null> {
  const { holdings } = request;
  const paged = pageOf(boardsOf(holdings), BOARDS_A_PAGE, request);
  if (!paged) return null;
  const boards = await Promise.all(
    paged.items.map(async (board) => {
      const standings = boardStandings(holdings, board, 0, ROWS_ON_FRONT);
      return { board, standings, cards: await firstDraws(holdings, standings, CARDS_ON_FRONT) };
    }),
  );
  const lead = boards[0]?.cards[0];
  const newest = holdings.runs.slice(0, RUNS_ON_FRONT);
  return {
    title: 'Leaderboard',
    description: PITCH,
    section: 'leaderboard',
    runs: [...boards.flatMap(({ standings }) => standings.map(({ run }) => run)), ...newest].map(({ id }) => id),
    image: lead && thumbnailOf(holdings, lead.draw),
    body: (
      <>
        <PageHeader title="What the models made">{PITCH}</PageHeader>
        <Unreadable holdings={holdings} />
        {paged.total === 0 && <NoResults />}
        {boards.map(({ board, standings, cards }) => (
          <Part id={`board-${board.id}`} title={boardTitle(board)} intro={<BoardIntro board={board} />}>
            <Cards draws={cards} />
            <StandingsTable scope={board.id} standings={standings} />
            {board.entries.length > standings.length && (
              <Link to={boardPath(board)} class="button">
                All {counted(board.entries.length, 'model')}
              </Link>
            )}
          </Part>
        ))}
        <Pager paged={paged} path="/leaderboard" query={request.query} />
        {newest.length > 0 && (
          <Part id="runs" title="Latest runs">
            <RunsTable runs={newest} />
          </Part>
        )}
      </>
    ),
  };
}

function Superseded({ by }: { by: Board[] }): JSX.Element {
  return (
    <Notice tone="bad">
      <p>
        <b>This leaderboard was superseded.</b> These are its figures as they last stood.
      </p>
      <p class="links">
        {by.map((board) => (
          <Link to={boardPath(board)}>Now: {boardTitle(board)}</Link>
        ))}
        <Link to="/">Every present leaderboard</Link>
      </p>
    </Notice>
  );
}

async function boardPage(request: PageRequest): Promise<Page | null> {
  const { holdings, params, query } = request;
  const found = await findBoard(holdings, params.board);
  const paged = found && placeOf(found.board.entries.length, ROWS_A_PAGE, request);
  if (!found || !paged) return null;
  const { board, figures, supersededBy } = found;
  const standings = boardStandings(holdings, board, (paged.page - 1) * ROWS_A_PAGE, ROWS_A_PAGE, figures);
  return {
    title: boardTitle(board),
    description: `${counted(paged.total, 'model')}, ranked. ${PITCH}`,
    section: 'leaderboard',
    runs: standings.map(({ run }) => run.id),
    body: (
      <>
        <PageHeader kicker="Leaderboard" title={boardTitle(board)}>
          <BoardIntro board={board} />
        </PageHeader>
        {supersededBy && <Superseded by={supersededBy} />}
        <StandingsTable scope={board.id} standings={standings} />
        <Pager paged={paged} path={boardPath(board)} query={query} />
      </>
    ),
  };
}

export const leaderboardRoutes: Route[] = [
  singleRoute('/', frontPage),
  ...pagedRoutes({
    path: '/leaderboard',
    size: BOARDS_A_PAGE,
    render: frontPage,
    lists: (holdings) => [['/leaderboard', boardsOf(holdings).length]],
  }),
  ...pagedRoutes({
    path: '/leaderboard/:board',
    size: ROWS_A_PAGE,
    render: boardPage,
    lists: (holdings) => boardsOf(holdings).map((board) => [boardPath(board), board.entries.length]),
  }),
];
