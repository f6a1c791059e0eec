import type { Command } from 'commander';
import { isUnderstood, type LogEntry } from '../../publication/log/entry.js';
import { mendForks } from '../../publication/mend-fork.js';
import { type PublishOptions, type PublishResult, publishRun } from '../../publication/publish.js';
import { KeepbenchError } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { oneLine } from '../../report/printable.js';
import { counted } from '../../report/wording.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

interface Flags extends CommonFlags, PublishOptions {
  mendFork?: boolean;
}

function describe({ run, published, retired }: PublishResult, dryRun = false): string {
  const verb = dryRun ? 'Would publish' : 'Published';
  return {
    plan: `${verb} the plan of run ${shortId(run)}. Publish again when it has its results.`,
    run: `${verb} run ${shortId(run)}.`,
    correction: `${verb} the new figures of run ${shortId(run)} as a correction. The old ones stay readable.`,
    ratings: `The scores of run ${shortId(run)} are already published as they stand.`,
    retirement: `${verb} a correction that ${retired ? 'retires' : 'brings back'} run ${shortId(run)}.`,
    nothing: `Run ${shortId(run)} is already published as it stands.`,
  }[published];
}

async function publish(store: Store, given: string, flags: Flags): Promise<void> {
  const result = await publishRun(store, await resolveRun(store, given), { ...flags, onWait: say });
  for (const warning of result.warnings) say(`Warning: ${oneLine(warning)}`);
  if (result.createdKeyFile) {
    say(`Made a signing key at ${result.createdKeyFile}. Back it up and keep it secret: only it can add to this log.`);
  }
  if (flags.json) return printJson(result);
  print(describe(result, flags.dryRun));
  if (result.ratings > 0) {
    const verb = flags.dryRun ? 'Would publish' : 'Published';
    print(`${verb} ${counted(result.ratings, 'rating')}, with any notes, by: ${oneLine(result.raters.join(', '))}.`);
  }
  if (flags.dryRun) return;
  print(`Key for auditors: ${result.key}`);
  say('Next: `keepbench serve --public` or `keepbench export DIR` shows it to readers.');
}

function lostLine(entry: LogEntry): string {
  if (!isUnderstood(entry)) return `Lost: an entry of ${entry.at} that only a later keepbench understands`;
  if (entry.action === 'correction') return `Make again: correction ${entry.correction} of ${entry.at}`;
  return entry.action === 'fork' ? `Lost: a fork entry of ${entry.at}` : `Publish again: run ${shortId(entry.run)}`;
}

async function mend(store: Store, flags: Flags): Promise<void> {
  const mended = await mendForks(store, { ...flags, onWait: say });
  if (flags.json) return printJson(mended);
  print(
    mended.checkpoints.length > 0
      ? `Recorded ${counted(mended.checkpoints.length, 'fork')} in the log.`
      : 'The log has no fork.',
  );
  for (const entry of mended.lost) print(lostLine(entry));
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench publish 3fa9c1 --dry-run', 'keepbench publish 3fa9c1 --origin example.org/bench')
    .argument('[run]', 'the run; one with no draws yet is published as a plan')
    .option('--dry-run', 'check the run and show the warnings, and publish nothing')
    .option('--unfinished', 'publish a run that has empty slots, marked as unfinished')
    .option('--reason <text>', 'why the figures of a published run have changed')
    .option('--origin <name>', 'the name of a new log (default: a random one)')
    .option('--signing-key <file>', 'the private key (default: KEEPBENCH_SIGNING_KEY, or one in ~/.config/keepbench)')
    .option('--mend-fork', 'record in the log that two publishers forked it, so that publishing can go on')
    .action((run: string | undefined, flags: Flags) => {
      if (flags.mendFork ? run !== undefined || flags.dryRun : run === undefined) {
        throw new KeepbenchError('usage', 'Give either a run, or --mend-fork alone.', '`keepbench ls` lists the runs.');
      }
      return withStore(flags, (store) => (run === undefined ? mend(store, flags) : publish(store, run, flags)));
    });
}
