import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** An endpoint's concurrency. It halves when the endpoint asks for fewer requests, and creeps back as they succeed. */
export class Gate {
  private limit: number;
  private inside = 0;
  private closedUntil = 0;
  /** Counts the cuts, so that a burst of refusals to requests sent together cuts only once. */
  private generation = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(readonly most: number) {
    this.limit = most;
  }

  /** Waits for a place, and returns the ticket to leave with. It stops honouring a closure once `signal` aborts. */
  async enter(signal: AbortSignal): Promise<number> {
    for (;;) {
      const closedFor = this.closedUntil - Date.now();
      if (closedFor > 0 && !signal.aborted) await pause(closedFor, signal);
      else if (this.inside >= Math.floor(this.limit)) await new Promise<void>((wake) => this.waiting.push(wake));
      else break;
    }
    this.inside++;
    return this.generation;
  }

  /** `throttledForMs` is how long the endpoint asked to be left alone, or null if it did not. */
  leave(ticket: number, throttledForMs: number | null): void {
    this.inside--;
    if (throttledForMs === null) {
      this.limit = Math.min(this.most, this.limit + 1 / this.limit);
    } else {
      this.closedUntil = Math.max(this.closedUntil, Date.now() + throttledForMs);
      if (ticket === this.generation) {
        this.limit = Math.max(1, this.limit / 2);
        this.generation++;
      }
    }
    for (const wake of this.waiting.splice(0)) wake();
  }
}
