import { drawsOf } from '../../../rig/boards/v2/marks/entrants.js';
import type { Column, Result } from '../../../rig/boards/v2/suite-board.js';
import { isFramed } from '../../holdings/exhibits.js';
import type { DrawSummary, Holdings } from '../../holdings/holdings.js';
import { whereIs } from '../../holdings/suite-boards.js';
import { type Cell, type PlacedDraw, placed } from '../lookup.js';
import type { View } from './view.js';

const FIRST_OF_CELL = 10;

/** The oldest draws that a cell counts, so that a later run changes no picture. */
export async function drawsOfCell(holdings: Holdings, { row, cells }: Result, column: Column): Promise<Cell> {
  const { task } = column;
  const isCounted = (draw: DrawSummary): boolean => {
    const place = whereIs(holdings, draw);
    return place?.row.id === row.id && place.countedIn.includes(column);
  };
  const seats = new Map(row.portions.get(task)?.map(({ run, model }) => [run + model.id, { run, model: model.id }]));
  const first: DrawSummary[] = [];
  for (const seat of [...seats.values()].reverse()) {
    for (let from = 0; first.length < FIRST_OF_CELL; from += FIRST_OF_CELL) {
      const draws = await holdings.draws.page({ ...seat, task }, from, FIRST_OF_CELL);
      first.push(...draws.filter(isCounted));
      if (draws.length < FIRST_OF_CELL) break;
    }
  }
  const cell = cells.find((each) => each.task === task);
  return { first: first.slice(0, FIRST_OF_CELL), total: cell ? drawsOf(cell) : 0 };
}

/** The first that the model answered, whatever came of it. Nothing is picked for its looks. */
export const shownOf = ({ first }: Cell): DrawSummary | undefined =>
  first.find(({ status }) => status !== 'error') ?? first[0];

/** A draw of each leading entrant, going round the tasks. */
export async function leadingDraws(holdings: Holdings, { ranking }: View, count: number): Promise<PlacedDraw[]> {
  const leaders = ranking.results.slice(0, count);
  const draws: DrawSummary[] = [];
  for (let turn = 0; turn < count && leaders.length > 0; turn++) {
    const [round, seat] = [Math.floor(turn / leaders.length), turn % leaders.length];
    const result = leaders[seat] as Result;
    const drawn = ranking.columns.filter((_, index) => result.cells[index]?.runs.length);
    const column = drawn[(round + seat) % drawn.length];
    const { first = [] } = column ? await drawsOfCell(holdings, result, column) : {};
    const draw = shownOf({ first: first.filter((each) => !draws.some(({ id }) => id === each.id)), total: 0 });
    if (draw) draws.push(draw);
  }
  return draws.map((draw) => placed(holdings, draw)).filter(({ run }) => isFramed(run.plan));
}
