import { parentPort, workerData } from 'node:worker_threads';
import { loadCodeScorer } from './code/scorers.js';
import type { CodeJob } from './code-thread.js';
import type { Rubric } from './rubric.js';

const measure = await loadCodeScorer(workerData);
const rubrics: Rubric[] = [];

parentPort?.on('message', ({ artifact, rubricId, rubric }: CodeJob) => {
  if (rubric) rubrics[rubricId] = rubric;
  parentPort?.postMessage(measure(artifact && Buffer.from(artifact), rubrics[rubricId] as Rubric));
});
