import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';
import { Worker } from 'node:worker_threads';
import { IS_BUILT, packagePath } from '../../package-files.js';
import type { Measure } from '../../records/score.js';
import { type CodeScorer, loadCodeScorer } from './code/scorers.js';
import type { Rubric } from './rubric.js';

/** A thread takes longer to start than this many files take to score. */
export const FILES_BEFORE_THREAD = 20;

/** Each further thread must compile the scorer again, which costs about as much as scoring this many files. */
const FILES_BEFORE_ANOTHER = 500;
const MOST_THREADS = 4;
const LONG_WAIT = 4;

export interface CodeJob {
  artifact: Uint8Array | null;
  rubricId: number;
  /** Sent once, as the scorer keeps what it has learned of a rubric's terms with that object. */
  rubric: Rubric | undefined;
}

export interface CodeThread {
  measure(artifact: Buffer | null, rubric: Rubric): Promise<Measure>;
  close(): Promise<void>;
}

class ScoringThread {
  readonly waiting: { artifact: Buffer | null; rubric: Rubric; resolve(measure: Measure): void }[] = [];
  private readonly rubricIds = new Map<Rubric, number>();
  private readonly worker: Worker;
  private isLost = false;

  constructor(
    version: string | undefined,
    private readonly measureHere: CodeScorer,
  ) {
    const resourceLimits = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 1024 };
    this.worker = new Worker(packagePath('dist', 'code-worker.js'), {
      workerData: version,
      resourceLimits,
      execArgv: [],
    })
      .on('message', (measure: Measure) => this.waiting.shift()?.resolve(measure))
      .on('error', () => {
        // The score is the same on any thread, so a lost thread costs only time.
        this.isLost = true;
        for (const { artifact, rubric, resolve } of this.waiting.splice(0)) resolve(measureHere(artifact, rubric));
      });
  }

  async measure(artifact: Buffer | null, rubric: Rubric): Promise<Measure> {
    if (this.isLost) return this.measureHere(artifact, rubric);
    const known = this.rubricIds.get(rubric);
    const rubricId = known ?? this.rubricIds.size;
    this.rubricIds.set(rubric, rubricId);
    this.worker.postMessage({ artifact, rubricId, rubric: known === undefined ? rubric : undefined } satisfies CodeJob);
    return new Promise((resolve) => this.waiting.push({ artifact, rubric, resolve }));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}

/** The code scorer, moved to other cores once a batch is large, so that parsing does not hold up the requests. */
export async function openCodeThread(version: string | undefined): Promise<CodeThread> {
  const measureHere = await loadCodeScorer(version);
  const threads: ScoringThread[] = [];
  const cores = IS_BUILT ? availableParallelism() : 1;
  let files = 0;
  let since = performance.eventLoopUtilization();

  /** The last core is this thread's, unless it has been mostly waiting, as it does in a rescore. */
  function wantsAnother(): boolean {
    const { utilization } = performance.eventLoopUtilization(since);
    since = performance.eventLoopUtilization();
    const room = Math.min(utilization < 0.5 ? cores : cores - 1, MOST_THREADS);
    return threads.length < room && threads.every(({ waiting }) => waiting.length >= LONG_WAIT);
  }

  return {
    async measure(artifact, rubric) {
      const isTime = ++files === FILES_BEFORE_THREAD || (files % FILES_BEFORE_ANOTHER === 0 && wantsAnother());
      if (isTime && cores > 1) threads.push(new ScoringThread(version, measureHere));
      const [thread] = threads.toSorted((a, b) => a.waiting.length - b.waiting.length);
      return thread ? thread.measure(artifact, rubric) : measureHere(artifact, rubric);
    },
    close: async () => void (await Promise.all(threads.map((thread) => thread.close()))),
  };
}
