import { type Command, Option } from 'commander';
import { readRun } from '../../boards/indexed/stored-runs.js';
import { shortId } from '../../records/hash.js';
import { counted } from '../../report/wording.js';
import { openBatches } from '../../store/batches.js';
import { resolveRun } from '../../store/runs.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { say } from '../output.js';
import { printSummary, type ReportFlags } from '../print-run.js';
import { warnOfShortRuns } from '../short-runs.js';

export function define(command: Command): void {
  command
    .argument('<run>', "the run's id, or its start")
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'markdown']))
    .addOption(new Option('--markdown', 'print Markdown').conflicts('json'))
    .option('--per-draw', 'list every draw with its id');
  commonOptions(command, 'keepbench report 3f2a --csv > results.csv').action(
    (given: string, flags: CommonFlags & ReportFlags) =>
      withStore(flags, async (store) => {
        const run = await resolveRun(store, given);
        const { run: held, draws } = await readRun(store, run);
        await warnOfShortRuns(store, [held]);
        await printSummary(store, held.report, () => draws.slots(), flags);
        const waiting = (await openBatches(store, run)).get(run);
        if (!waiting) return;
        const requests = counted(waiting.requests, 'draw');
        say(`Still in a provider's batch: ${requests}. \`keepbench resume ${shortId(run)}\` collects them.`);
      }),
  );
}
