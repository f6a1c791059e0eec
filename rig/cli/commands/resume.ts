import type { Command } from 'commander';
import { traitsOf } from '../../kinds/kinds.js';
import { codeOf, KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { resumeRun } from '../../run/run.js';
import { parseShard, type Shard } from '../../run/shard.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { describeLoss } from '../damage-text.js';
import { type FillingFlags, fillAndReport, fillingOptions } from '../filling.js';
import { commonOptions, withStore } from '../options.js';
import { say } from '../output.js';

interface Flags extends FillingFlags {
  shard?: Shard;
  baseUrl?: string;
}

async function resume(store: Store, run: Hash, flags: Flags): Promise<void> {
  const { shard, baseUrl } = flags;
  // A baseline or a check ends in a verdict, which one shard cannot give.
  if (!shard && traitsOf(await store.getRecord(run, 'plan')).endsInFinding) {
    if (flags.batch || flags.cancel) {
      throw new KeepbenchError('usage', 'A baseline or a check has no batches.', 'Resume it without that flag.');
    }
    if (await (await import('../competence.js')).resumeCompetence(store, run, flags)) return;
  }
  const outcome = await fillAndReport(store, flags, (options) => resumeRun(store, run, { ...options, shard, baseUrl }));
  if (shard && outcome.finished) {
    say(
      `Shard ${shard.index}/${shard.count} is finished. The report is of the whole run, which other shards may still be filling.`,
    );
  }
}

async function resumeDespiteLosses(store: Store, run: Hash, flags: Flags): Promise<void> {
  try {
    await resume(store, run, flags);
  } catch (error) {
    if (codeOf(error) !== 'missing_blob') throw error;
    const { writeOffLostRecords } = await import('../../publication/repair/write-off.js');
    const losses = await writeOffLostRecords(store, run);
    if (losses.length === 0) throw error;
    for (const loss of losses) say(`Warning: ${describeLoss(loss)}`);
    await resume(store, run, flags);
  }
}

export function define(command: Command): void {
  fillingOptions(command.argument('<run>', "the run's id, or its start"))
    .option('--no-batch', 'ask for what no batch holds one by one, at the full price')
    .option('--cancel', "cancel the run's open batches, collect what they answered, and ask for nothing more")
    .option('--resubmit', 'give up a batch that cannot be found or collected, and ask again; this may pay twice')
    .option('--shard <i/n>', 'fill only share I of N, for one of N machines', parseShard)
    .option('--base-url <url>', 'the address of your own server, if it has moved');
  commonOptions(command, 'keepbench resume 3f2a --shard 2/4 --store s3://bench/runs').action(
    (given: string, flags: Flags) =>
      withStore(flags, async (store) => resumeDespiteLosses(store, await resolveRun(store, given), flags)),
  );
}
