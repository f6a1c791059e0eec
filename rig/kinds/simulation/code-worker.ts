import { parentPort, workerData } from 'node:worker_threads';
import { loadCodeScorer } from './code/scorers.js';
import type { CodeJob } from './code-thread.js';

const measure = await loadCodeScorer(workerData);

parentPort?.on('message', ({ artifact, rubric }: CodeJob) => {
  parentPort?.postMessage(measure(artifact && Buffer.from(artifact), rubric));
});
