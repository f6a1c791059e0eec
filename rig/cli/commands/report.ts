import { type Command, Option } from 'commander';
import { resolveRun } from '../../store/runs.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { printRun, type ReportFlags } from '../print-run.js';

export function define(command: Command): void {
  command
    .argument('<run>', "the run's id, or its start")
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
    .option('--per-draw', 'list every draw with its id');
  commonOptions(command, 'keepbench report 3f2a --csv > results.csv').action(
    (given: string, flags: CommonFlags & ReportFlags) =>
      withStore(flags, async (store) => {
        await printRun(store, await resolveRun(store, given), flags);
      }),
  );
}
