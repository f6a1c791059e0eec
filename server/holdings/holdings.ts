import type { Figures } from '../../rig/boards/figures.js';
import type { DrawSummary, HeldFinding, HeldRun, RunVersion } from '../../rig/boards/indexed/held-run.js';
import type { Publication } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import type { DrawQueries, ExhibitQueries } from './queries.js';

export type { DrawSummary, HeldFinding, HeldRun, RunVersion };

/** Everything that a page may know. It never changes: a change in the store gives new holdings. */
export interface Holdings {
  /** Newest first. In public, only what the log names. */
  runs: readonly HeldRun[];
  /** Runs that are left out because their records could not be read. */
  unreadable: readonly Hash[];
  publication: Publication;
  /** Reads blobs and records by hash. It cannot write, and refuses what is withdrawn or, in public, unpublished. */
  store: Store;
  /** The arithmetic of every figure here: in public, the version that the log's newest entry names. */
  figures: Figures;
  draws: DrawQueries;
  exhibits: ExhibitQueries;
  /** Only of a private site: since when changes to its runs may be missing, or null if none is worth a word. */
  lag?(): Lag | null;
  run(id: string): HeldRun | undefined;
  /** Computes once for these holdings, so that a page's cost does not grow with them. Only recent keys are kept. */
  remember<Value>(key: string, compute: () => Value): Value;
}

export interface Lag {
  /** When the store was last listed; null while the figures are those that an earlier process left in the index. */
  checkedAt: Date | null;
}
