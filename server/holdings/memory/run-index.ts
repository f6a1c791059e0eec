import type { Hash } from '../../../rig/records/hash.js';
import type { Exhibits } from '../exhibits.js';
import type { DrawSummary, HeldRun } from '../holdings.js';

/** What queries need of one run. No page sees it. */
export interface RunIndex {
  /** The draws that count, by model, then by task, in the plan's order. */
  cells: Map<string, Map<string, DrawSummary[]>>;
  /** For any draw of the run, superseded or not, the draw that counts in its slot. */
  slots: Map<Hash, DrawSummary>;
  exhibits: Exhibits;
}

export interface IndexedRun extends RunIndex {
  run: HeldRun;
}
