import pMap from 'p-map';
import type { JsonObject } from '../records/canonical.js';
import { KeepbenchError } from '../records/errors.js';
import { shortId } from '../records/hash.js';
import type { FillOptions, RunOutcome } from '../run/job.js';
import type { RunModel } from '../run/plan.js';
import { startRun } from '../run/run.js';
import { READS_AT_ONCE } from '../store/slots.js';
import type { Store } from '../store/store.js';
import type { Suite } from '../suite/load.js';
import type { Design } from './design.js';
import { RULES } from './rules.js';
import { ATTEMPTS, DEFAULTS } from './sizes.js';

const TITLES = { pilot: 'Competence pilot', baseline: 'Competence baseline', check: 'Competence check' };

/** Asks a design's tasks as one run, in which a cut-off is wrong. */
export async function startStage(
  store: Store,
  design: Design,
  model: RunModel,
  options: FillOptions,
): Promise<RunOutcome> {
  const tasks = (await RULES.load(design.rules)).tasksOf(design);
  await pMap(new Set(tasks.map(({ prompt }) => prompt)), (prompt) => store.putBlob(prompt), {
    concurrency: READS_AT_ONCE,
  });
  const suite: Suite = {
    name: `competence-${design.stage}`,
    title: TITLES[design.stage],
    kind: 'competence',
    cutoffs: 'wrong',
    tasks: tasks.map(({ record }) => record),
    settings: { maxTokens: DEFAULTS.maxTokens },
  };
  const request = { suite, models: [model], draws: 1, options: design as JsonObject };
  return startRun(store, request, withAttempts(options));
}

export function withAttempts<Options extends FillOptions>(options: Options): Options {
  return { ...options, retries: ATTEMPTS - 1 };
}

export function nothingToAsk(): KeepbenchError {
  const message = 'With no competence items and no open choices there is nothing to ask.';
  return new KeepbenchError(
    'usage',
    message,
    'Leave one of the two on. A check can use only what its baseline recorded.',
  );
}

/** For a stage that ended before it could say anything. */
export function unfinished(what: string, { run, halts: [halt] }: RunOutcome, options: FillOptions): KeepbenchError {
  const why = options.stop?.aborted ? 'It was interrupted.' : (halt?.message ?? 'Too many requests failed.');
  const resume = `\`keepbench resume ${shortId(run)}\` goes on from here. No answer is asked for twice.`;
  return new KeepbenchError(
    'endpoint_failed',
    `The ${what} is unfinished. ${why}`,
    halt ? `${halt.fix} ${resume}` : resume,
  );
}
