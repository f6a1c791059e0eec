import type { Command } from 'commander';
import { type RetireOptions, type RetireResult, retireRun } from '../../publication/retire.js';
import { shortId } from '../../records/hash.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

function describe({ run, retired, changed }: RetireResult): string {
  const id = shortId(run);
  if (!changed) return retired ? `Run ${id} is retired already.` : `Run ${id} is not retired.`;
  return retired
    ? `Retired run ${id}. It counts on no board, and nothing was deleted. \`keepbench retire ${id} --undo\` brings it back.`
    : `Run ${id} counts again.`;
}

async function retire(store: Store, given: string, flags: CommonFlags & RetireOptions): Promise<void> {
  const result = await retireRun(store, given, { ...flags, onWait: say });
  for (const warning of result.warnings) say(`Warning: ${warning}`);
  if (flags.json) return printJson(result);
  print(describe(result));
  if (!result.correction) return;
  print(`The run is published, so readers are told by correction ${shortId(result.correction)}.`);
  say('Next: export again, if readers see an export.');
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench retire 3fa9c1 --reason "A smoke test."', 'keepbench retire 3fa9c1 --undo')
    .argument('<run>', "the run's id, or its start")
    .option('--reason <text>', 'why; readers see it if the run is published, now or later')
    .option('--undo', 'bring the run back')
    .option('--signing-key <file>', 'the private key (default: KEEPBENCH_SIGNING_KEY, or one in ~/.config/keepbench)')
    .action((run: string, flags: CommonFlags & RetireOptions) =>
      withStore(flags, (store) => retire(store, run, flags)),
    );
}
