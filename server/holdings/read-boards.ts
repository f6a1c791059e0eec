import { FIGURES } from '../../rig/boards/figures.js';
import { indexedPublication } from '../../rig/boards/indexed/publication.js';
import { isDamage, type OnUnreadable } from '../../rig/boards/indexed/stored-runs.js';
import { type Leaderboard, runLeaderboard, suiteLeaderboard } from '../../rig/boards/leaderboard.js';
import { chooseTasks, rankingOf } from '../../rig/boards/v2/ranking.js';
import type { Ranking, Row, SuiteBoard } from '../../rig/boards/v2/suite-board.js';
import { indexOf } from '../../rig/indexing/store-index.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import type { PlanRecord } from '../../rig/records/plan.js';
import { listRunIds } from '../../rig/store/runs.js';
import type { Store } from '../../rig/store/store.js';
import { boardStandings, boardsOf } from './boards.js';
import type { Holdings } from './holdings.js';
import { publishedReader } from './published.js';
import { StoredReader } from './stored.js';
import { suiteBoardsOf } from './suite-boards.js';

export interface BoardChoice {
  /** A suite's name, or a board's id. */
  suite?: string;
  /** Rank on these tasks alone. */
  tasks?: string[];
  /** Only these rows, each by its label, its model's name or its id. */
  models?: string[];
  /** Rank on the tasks that all the rows have. */
  sharedTasks?: boolean;
}

export interface BoardOptions extends BoardChoice {
  /** Count only what the signed log has, as the public site does. */
  published?: boolean;
  /** Told of each damaged run, which is then left out. Without it, one is an error and not a gap in the figures. */
  onUnreadable?: OnUnreadable;
}

const notFound = (what: string, known: string[]): KeepbenchError =>
  new KeepbenchError(
    'not_found',
    `There is no ${what}.`,
    known.length > 0 ? `Choose from ${[...new Set(known)].join(', ')}.` : '`keepbench ls` lists the runs.',
  );

function ofSuite<Each extends { id: string }>(
  boards: Each[],
  suiteOf: (board: Each) => PlanRecord['suite'],
  given: string | undefined,
): Each[] {
  const chosen = boards.filter((board) => given === undefined || [board.id, suiteOf(board).name].includes(given));
  if (given === undefined || chosen.length > 0) return chosen;
  throw notFound(
    `board of a suite "${given}"`,
    boards.map((board) => suiteOf(board).name),
  );
}

/** A label is taken before a name, since `openai/m` may be both one row's label and the name of several. */
function rowsNamed({ rows }: SuiteBoard, given: string): Row[] {
  const exact = rows.filter(({ id, label }) => given === label || given === id);
  return exact.length > 0 ? exact : rows.filter(({ model, planned }) => given === model || given === planned.id);
}

/** The boards that have everything that was chosen. */
function having(boards: SuiteBoard[], { tasks = [], models = [] }: BoardChoice): SuiteBoard[] {
  let left = boards;
  const keep = (what: string, has: (board: SuiteBoard) => boolean, known: (board: SuiteBoard) => string[]): void => {
    if (!left.some(has)) throw notFound(`board with the ${what}`, left.flatMap(known));
    left = left.filter(has);
  };
  const tasksOf = (board: SuiteBoard): string[] => board.tasks.map(({ task }) => task);
  const labelsOf = (board: SuiteBoard): string[] => board.rows.map(({ label }) => label);
  for (const task of tasks) keep(`task "${task}"`, (board) => tasksOf(board).includes(task), tasksOf);
  for (const model of models) keep(`model "${model}"`, (board) => rowsNamed(board, model).length > 0, labelsOf);
  return left;
}

function chosenRanking(board: SuiteBoard, { tasks, models = [], sharedTasks }: BoardChoice): Ranking {
  const rows = models.length > 0 ? [...new Set(models.flatMap((model) => rowsNamed(board, model)))] : board.rows;
  const ranking = rankingOf(board, chooseTasks(board, tasks), rows);
  if (!sharedTasks) return ranking;
  if (ranking.shared.length > 0) return rankingOf(board, chooseTasks(board, ranking.shared), rows);
  const message = `The rows of the board of ${board.suite.name} share no task.`;
  throw new KeepbenchError('bad_input', message, 'Choose fewer with --model, or fill the gaps with `run --top-up`.');
}

/** `figures` names the arithmetic that the holdings have. */
export function leaderboardsOf(holdings: Holdings, figures: string, choice: BoardChoice = {}): Leaderboard[] {
  if (holdings.figures.suiteBoardsOf) {
    const boards = ofSuite(suiteBoardsOf(holdings), ({ suite }) => suite, choice.suite);
    return having(boards, choice).map((board) => suiteLeaderboard(figures, board, chosenRanking(board, choice)));
  }
  if (choice.tasks?.length || choice.models?.length || choice.sharedTasks) {
    const message = `These boards were published under ${figures}, which cannot choose tasks or models.`;
    throw new KeepbenchError('usage', message, 'Leave out --published. The next `publish` moves the log on.');
  }
  return ofSuite(boardsOf(holdings), ({ run }) => run.plan.suite, choice.suite).map((board) =>
    runLeaderboard(figures, board, boardStandings(holdings, board, 0, board.entries.length)),
  );
}

/** What the boards are made from, with the name of its arithmetic. */
export async function readHoldings(store: Store, options: BoardOptions): Promise<[Holdings, figures: string]> {
  const index = indexOf(store);
  const onUnreadable: OnUnreadable = (run, error) => {
    if (!options.onUnreadable || !isDamage(error)) throw error;
    options.onUnreadable(run, error);
  };
  const publication = await indexedPublication(store, index);
  if (options.published) {
    const holdings = await publishedReader(store, index, onUnreadable)(publication);
    return [holdings, FIGURES.in(publication.versions)];
  }
  const reader = new StoredReader(store, index, onUnreadable);
  const [runs] = await Promise.all([listRunIds(store), reader.listAll()]);
  return [await reader.read(publication, runs), FIGURES.newest];
}

/** A store's leaderboards, as its site shows them. */
export async function readBoards(store: Store, options: BoardOptions = {}): Promise<Leaderboard[]> {
  return leaderboardsOf(...(await readHoldings(store, options)), options);
}
