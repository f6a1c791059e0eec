import { boardStandings, boardsOf } from '../../server/holdings/boards.js';
import type { Origin } from '../boards/board.js';
import { FIGURES } from '../boards/figures.js';
import type { Archive } from '../publication/archive/archive.js';
import type { Published } from '../publication/published.js';
import type { Hash } from '../records/hash.js';
import type { Places } from '../report/ranking.js';
import type { ModelTotal } from '../report/results.js';
import { holdingsOf } from './steps/site/holdings.js';

/** A leaderboard as the published scores give it, whatever the site shows. */
export interface RecomputedBoard {
  id: string;
  suite: string;
  origin: Origin;
  basis: string[];
  /** The arithmetic, such as `figures/1`. */
  figures: string;
  standings: (ModelTotal & { run: Hash; rank: Places | null })[];
}

export async function recomputeBoards(archive: Archive, published: Published): Promise<RecomputedBoard[]> {
  const holdings = await holdingsOf(archive, published);
  return boardsOf(holdings).map((board) => ({
    id: board.id,
    suite: board.run.plan.suite.title,
    origin: board.origin,
    basis: board.run.report.basis,
    figures: FIGURES.in(published.publication.versions),
    standings: boardStandings(holdings, board, 0, board.entries.length).map(({ total, run, places }) => ({
      ...total,
      run: run.id,
      rank: places,
    })),
  }));
}
