import type { Command } from 'commander';
import { EXIT } from '../records/errors.js';
import { DEFAULT_RETRIES } from '../run/ask.js';
import type { FillOptions, RunOutcome } from '../run/job.js';
import { DEFAULT_CONCURRENCY } from '../run/lanes.js';
import type { Store } from '../store/store.js';
import { MAX_CONCURRENCY } from '../suite/schema.js';
import { reportFailure } from './failure.js';
import { withInterrupts } from './interrupts.js';
import { amount, type CommonFlags, type ScoringFlags, scoringOptions, wholeNumber } from './options.js';
import { printRun } from './print-run.js';
import { judging } from './progress.js';

export interface BatchFlags extends CommonFlags, ScoringFlags {
  concurrency?: number;
  retries?: number;
  budget?: number;
}

/** For the commands that send a run's requests. */
export function batchOptions(command: Command): Command {
  return scoringOptions(command)
    .option(
      '--concurrency <n>',
      `requests at once to each endpoint (default: ${DEFAULT_CONCURRENCY})`,
      wholeNumber(1, MAX_CONCURRENCY),
    )
    .option('--retries <n>', `further attempts at a failed request (default: ${DEFAULT_RETRIES})`, wholeNumber(0, 100))
    .option('--budget <dollars>', 'stop before the whole run could cost more', amount);
}

/** Fills a run with progress and Ctrl-C handled, prints its report, and sets the exit status. */
export async function runBatch(
  store: Store,
  flags: BatchFlags,
  fill: (options: FillOptions) => Promise<RunOutcome>,
): Promise<RunOutcome> {
  const { concurrency, retries, budget } = flags;
  const outcome = await withInterrupts((signals) =>
    judging(flags, (options) => fill({ ...options, ...signals, concurrency, retries, budget })),
  );
  await printRun(store, outcome.run, flags);
  for (const halt of outcome.halts) await reportFailure(halt);
  process.exitCode = outcome.finished ? EXIT.done : EXIT.incomplete;
  return outcome;
}
