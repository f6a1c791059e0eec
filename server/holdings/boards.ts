import { FIRST_RELEASE } from '../../rig/boards/additions.js';
import type { Board, Standing } from '../../rig/boards/board.js';
import { FIGURES, type Figures } from '../../rig/boards/figures.js';
import { type Moment, momentsOf } from './history.js';
import type { HeldRun, Holdings } from './holdings.js';

/** A board that was once published. `figures` is the arithmetic that it then had. */
export interface PastBoard {
  board: Board;
  figures: Figures;
  /** The most rows that it ever had, each page of which keeps its address. */
  mostRows: number;
}

export interface BoardHistory {
  /** By id, each as it last stood. The present boards are among them. */
  boards: Map<string, PastBoard>;
  mostBoards: number;
}

export function boardsOf(holdings: Holdings): Board[] {
  return holdings.remember('boards', () => holdings.figures.boardsOf(holdings.runs));
}

export function presentBoard(holdings: Holdings, id: string | undefined): Board | undefined {
  return boardsOf(holdings).find((board) => board.id === id);
}

/** A finished run with a score can leave a board to a newer one, and only a correction brings it back. */
const isSettled = ({ report }: HeldRun): boolean => report.complete && report.basis.length > 0;

/** The boards at each moment, from the runs that can still bear on them, so that a long log is not replayed squared. */
function boardsInTurn(holdings: Holdings): (moment: Moment) => Board[] {
  const places = new Map(holdings.runs.map(({ id }, place) => [id, place]));
  const settled = new Set<string>();
  let bearing: HeldRun[] = [];
  let arithmetic: Figures | null = null;
  return (moment) => {
    const { changed, figures } = moment;
    if (figures !== arithmetic || (changed && settled.has(changed.id))) bearing = moment.runs;
    else if (changed) bearing = [...bearing.filter(({ id }) => id !== changed.id), changed];
    if (changed && isSettled(changed)) settled.add(changed.id);
    arithmetic = figures;
    bearing.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
    const ofSettled = figures.boardsOf(bearing.filter(isSettled));
    const shown = new Set(ofSettled.flatMap(({ entries }) => entries.map(({ run }) => run.id)));
    bearing = bearing.filter((run) => !isSettled(run) || shown.has(run.id));
    return figures.boardsOf(bearing);
  };
}

export function boardHistory(holdings: Holdings): Promise<BoardHistory> {
  return holdings.remember('board history', async () => {
    const history: BoardHistory = { boards: new Map(), mostBoards: 0 };
    const boardsAt = boardsInTurn(holdings);
    for await (const moment of momentsOf(holdings)) {
      const [boards, { figures }] = [boardsAt(moment), moment];
      history.mostBoards = Math.max(history.mostBoards, boards.length);
      for (const board of boards) {
        const mostRows = Math.max(history.boards.get(board.id)?.mostRows ?? 0, board.entries.length);
        history.boards.set(board.id, { board, figures, mostRows });
      }
    }
    return history;
  });
}

export interface FoundBoard extends Pick<PastBoard, 'board' | 'figures'> {
  /** Where its models stand now; null while it stands itself. */
  supersededBy: Board[] | null;
}

/** The first release's private site had boards that no log knows of, and its owner may have kept their links. */
async function firstReleasesBoard(holdings: Holdings, id: string): Promise<Omit<PastBoard, 'mostRows'> | undefined> {
  const runs = holdings.runs.filter(({ plan }) => plan.tool === FIRST_RELEASE);
  if (runs.every(({ published }) => published)) return undefined;
  const figures = await FIGURES.load('figures/1');
  const board = figures.boardsOf(runs).find((each) => each.id === id);
  return board && { board, figures };
}

/** Any board that stands or ever stood. The log is replayed only for one that does not stand. */
export async function findBoard(holdings: Holdings, id = ''): Promise<FoundBoard | null> {
  const board = presentBoard(holdings, id);
  if (board) return { board, figures: holdings.figures, supersededBy: null };
  const past = (await boardHistory(holdings)).boards.get(id) ?? (await firstReleasesBoard(holdings, id));
  return past ? { ...past, supersededBy: successorsOf(holdings, past.board) } : null;
}

function successorsOf(holdings: Holdings, { entries, origin }: Board): Board[] {
  const runs = new Set(entries.map(({ run }) => run.id));
  const models = new Set(entries.map(({ total }) => total.model));
  const alike = boardsOf(holdings).filter((board) => board.origin === origin);
  const withItsRuns = alike.filter((board) => board.entries.some(({ run }) => runs.has(run.id)));
  // On its new board, a newer run of the same model may stand in a run's place.
  return withItsRuns.length > 0
    ? withItsRuns
    : alike.filter((board) => board.entries.some(({ total }) => models.has(total.model)));
}

/** The standings of `count` rows from row `from`. */
export function boardStandings(
  holdings: Holdings,
  board: Board,
  from: number,
  count: number,
  figures = holdings.figures,
): Standing[] {
  const all = holdings.remember(`board ${board.id}`, () => figures.inRankOrder(board.entries));
  return holdings.remember(`board ${board.id} ${from} ${count}`, () =>
    figures.standingsOf(all.slice(from, from + count), all),
  );
}
