import { KeepbenchError } from '../records/errors.js';
import { type Hash, shortId } from '../records/hash.js';
import type { Slot } from '../records/plan.js';
import { counted } from '../report/wording.js';
import type { IdentifiedDraw } from '../store/slots.js';
import { spoolFolder, spoolingBackend } from '../store/spool.js';
import { Store } from '../store/store.js';
import type { Destination } from './keep-draw.js';

/** Puts a run's draws in its store, or in this machine's spool once the store has failed. */
export class DrawKeeper {
  spooling = false;
  private lost = 0;
  private readonly spool: string;
  private readonly store: Store;

  constructor(
    { backend }: Store,
    private readonly run: Hash,
    onFailure: (error: KeepbenchError) => void,
  ) {
    this.spool = spoolFolder(run);
    this.store = new Store(
      spoolingBackend(backend, this.spool, (error) => {
        this.spooling = true;
        onFailure(error);
      }),
    );
  }

  async keep(slot: Slot, write: (to: Destination) => Promise<IdentifiedDraw>): Promise<IdentifiedDraw> {
    try {
      return await write({ store: this.store, run: this.run, slot });
    } catch (error) {
      this.lost++;
      throw error;
    }
  }

  /** Adds to a store's failure where the answers are, and how to go on. */
  explain(error: unknown): unknown {
    if (!(error instanceof KeepbenchError) || error.code !== 'store_failed') return error;
    const next = `Then run \`keepbench resume ${shortId(this.run)}\` on this machine.`;
    return new KeepbenchError(error.code, error.message, `${error.fix}${this.whereabouts()} ${next}`);
  }

  private whereabouts(): string {
    if (this.lost === 0) return this.spooling ? ` Answers that could not be stored wait in ${this.spool}.` : '';
    const lost = counted(this.lost, 'answer');
    return ` ${lost} could be kept neither there nor in ${this.spool}, and will be asked for again. KEEPBENCH_SPOOL names a folder on another disk for that.`;
  }
}
