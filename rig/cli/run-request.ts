import type { Command } from 'commander';
import { DEFAULT_DRAWS, type RunRequest } from '../run/plan.js';
import type { Store } from '../store/store.js';
import { loadSuite } from '../suite/load.js';
import { type BatchFlags, batchOptions } from './batch.js';
import { chosenModels, type ModelFlags, modelOptions } from './model-flags.js';
import { wholeNumber } from './options.js';

export interface RequestFlags extends BatchFlags, ModelFlags {
  task?: string[];
  draws?: number;
}

/** For the commands that plan a new run. */
export function requestOptions(command: Command): Command {
  modelOptions(command)
    .option('--task <id...>', 'only these tasks')
    .option('--draws <n>', `requests for each model on each task (default: ${DEFAULT_DRAWS})`, wholeNumber(1));
  return batchOptions(command);
}

export async function requestOf(store: Store, suiteName: string, flags: RequestFlags): Promise<RunRequest> {
  const suite = await loadSuite(suiteName, store, flags.task);
  const { concurrency, draws } = flags;
  const models = chosenModels(flags, suite.models).map((model) => ({
    ...model,
    concurrency: concurrency ?? model.concurrency,
  }));
  return { suite, models, draws };
}
