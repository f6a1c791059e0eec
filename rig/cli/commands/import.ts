import type { Command } from 'commander';
import { importFiles } from '../../run/answer-files.js';
import { loadSuite } from '../../suite/load.js';
import { type FileFlags, fileOptions } from '../file-flags.js';
import { commonOptions, withStore } from '../options.js';
import { printRun } from '../print-run.js';
import { judging } from '../progress.js';

interface Flags extends FileFlags {
  model: string;
}

export function define(command: Command): void {
  fileOptions(command).requiredOption('--model <name>', 'the model that is said to have written them');
  commonOptions(command, 'keepbench import answers/*.md --task bouncing-balls --model my-model').action(
    (files: string[], flags: Flags) =>
      withStore(flags, async (store) => {
        const suite = await loadSuite(flags.suite, store, flags.task ? [flags.task] : []);
        const run = await judging(flags, (options) => importFiles(store, suite, flags.model, files, options));
        await printRun(store, run, flags);
      }),
  );
}
