import { inRankOrder, standingsOf } from '../../report/ranking.js';
import { RunTally } from '../../report/summary.js';
import type { Figures } from '../figures.js';
import { boardsOf, standingsInRun } from './boards.js';
import { holdersOf } from './holders.js';
import * as marks from './marks/index.js';

export const figures: Figures = {
  tally: (run, plan) => new RunTally(run, plan),
  boardsOf,
  inRankOrder,
  standingsOf,
  standingsInRun,
  holdersOf,
  marks,
};
