import type { DrawToScore, Judge } from './judge.js';

/** Scorers bound their own heavy work; this keeps them fed while others wait on the store. */
const SCORES_AT_ONCE = 16;

/** Scores draws behind the requests, so that a slow check never holds an endpoint's place. */
export class ScoreQueue {
  done = 0;
  total = 0;
  /** Scores that were stored, as they were new or said something new. */
  stored = 0;
  private waiting: DrawToScore[] = [];
  private readonly workers = new Set<Promise<void>>();
  private failure: { error: unknown } | null = null;

  constructor(
    private readonly judge: Judge,
    private readonly hooks: { stop?: AbortSignal; onScored?: () => void; onFailure?: (error: unknown) => void } = {},
  ) {}

  add(draw: DrawToScore): void {
    this.total++;
    this.waiting.push(draw);
    this.startWorker();
  }

  private startWorker(): void {
    if (this.workers.size >= SCORES_AT_ONCE || this.failure || this.hooks.stop?.aborted) return;
    const draw = this.waiting.shift();
    if (!draw) return;
    const worker = this.score(draw).then(() => {
      this.workers.delete(worker);
      this.startWorker();
    });
    this.workers.add(worker);
  }

  private async score(draw: DrawToScore): Promise<void> {
    try {
      if (await this.judge.scoreDraw(draw)) this.stored++;
      this.done++;
      this.hooks.onScored?.();
    } catch (error) {
      this.failure ??= { error };
      this.hooks.onFailure?.(error);
    }
  }

  /** Waits for every score, and throws the first failure. What is left unscored stays stored, for `resume`. */
  async drain(): Promise<void> {
    while (this.workers.size > 0) await Promise.all(this.workers);
    if (this.failure) throw this.failure.error;
  }
}
