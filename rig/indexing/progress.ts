const FIRST_WORD_MS = 1500;
const NEXT_WORD_MS = 10_000;

let listener: ((message: string) => void) | null = null;

/** Any command may turn out to need the index, so the process has one listener. */
export function onIndexing(tell: (message: string) => void): void {
  listener = tell;
}

/** Says what one pass over a store's runs is doing, if it takes long. */
export class Progress {
  private run = 0;
  private draws = 0;
  private dueAt: number | null = null;

  constructor(
    private readonly location: string,
    private readonly runs: number,
  ) {}

  nextRun(): void {
    this.run++;
  }

  readDraw(now = Date.now()): void {
    this.draws++;
    this.dueAt ??= now + FIRST_WORD_MS;
    if (now < this.dueAt) return;
    this.dueAt = now + NEXT_WORD_MS;
    const read = `run ${this.run} of ${this.runs}, ${this.draws.toLocaleString('en-US')} draws read`;
    listener?.(`Indexing ${this.location}: ${read}. Next time, only runs that have changed are read.`);
  }
}
