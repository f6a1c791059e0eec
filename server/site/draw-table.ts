import { type DrawTable, drawTableOf, type TabledRun, type TableSource } from '../../rig/boards/draw-table/table.js';
import type { HeldRun, Holdings } from '../holdings/holdings.js';

export function tableSourceOf(holdings: Holdings, runs: readonly HeldRun[]): TableSource {
  const { store, figures, publication } = holdings;
  const tabled = (run: HeldRun): TabledRun => ({
    run: run.id,
    plan: run.plan,
    retired: run.retired !== null,
    slots: () => holdings.draws.slots(run.id),
    ratings: async () => run.ratings,
  });
  return { store, figures, withdrawn: publication.withdrawn, runs: runs.map(tabled) };
}

/** The table of the draws that a site shows, for the live server and the auditor. */
export function drawTableOfSite(holdings: Holdings): Promise<DrawTable> {
  return holdings.remember('draw table', () => drawTableOf(tableSourceOf(holdings, holdings.runs)));
}
