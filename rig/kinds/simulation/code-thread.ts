import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { IS_BUILT, packagePath } from '../../package-files.js';
import type { Measure } from '../../records/score.js';
import { loadCodeScorer } from './code/scorers.js';
import type { Rubric } from './rubric.js';

/** A thread takes longer to start than this many files take to score. */
export const FILES_BEFORE_THREAD = 50;

/** With this many files waiting for the thread, this one has time to help. */
const MOST_WAITING = 14;

export interface CodeJob {
  artifact: Uint8Array | null;
  rubric: Rubric;
}

export interface CodeThread {
  measure(artifact: Buffer | null, rubric: Rubric): Promise<Measure>;
  close(): Promise<void>;
}

/** The code scorer, moved to a second core once a batch is large, so that parsing does not hold up the requests. */
export async function openCodeThread(version: string | undefined): Promise<CodeThread> {
  const measureHere = await loadCodeScorer(version);
  const waiting: { here(): Measure; resolve(measure: Measure): void }[] = [];
  let worker: Worker | null = null;
  let files = 0;

  function startWorker(): Worker {
    const resourceLimits = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 1024 };
    return new Worker(packagePath('dist', 'code-worker.js'), { workerData: version, resourceLimits, execArgv: [] })
      .on('message', (measure: Measure) => waiting.shift()?.resolve(measure))
      .on('error', () => {
        // The score is the same on either thread, so a lost thread costs only time.
        worker = null;
        for (const { here, resolve } of waiting.splice(0)) resolve(here());
      });
  }

  return {
    measure(artifact, rubric) {
      if (++files === FILES_BEFORE_THREAD && IS_BUILT && availableParallelism() > 1) worker = startWorker();
      const here = (): Measure => measureHere(artifact, rubric);
      return new Promise((resolve) => {
        if (!worker || waiting.length >= MOST_WAITING) return resolve(here());
        waiting.push({ here, resolve });
        worker.postMessage({ artifact, rubric } satisfies CodeJob);
      });
    },
    close: async () => void (await worker?.terminate()),
  };
}
