import type { Command } from 'commander';
import { concludeRun } from '../../check/conclude.js';
import { publishRescore } from '../../publication/publish.js';
import { counted } from '../../report/wording.js';
import { rescoreRun } from '../../run/rescore.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import {
  type CommonFlags,
  commonOptions,
  knockoutOption,
  type ScoringFlags,
  scoringOptions,
  withStore,
} from '../options.js';
import { say } from '../output.js';
import { printRun } from '../print-run.js';
import { judging } from '../progress.js';

interface Flags extends CommonFlags, ScoringFlags {
  suite?: string;
  scorer?: string[];
  reason?: string;
  signingKey?: string;
}

async function rescore(store: Store, given: string, flags: Flags): Promise<void> {
  const run = await resolveRun(store, given);
  const ids = (await store.getRecord(run, 'plan')).tasks.map(({ id }) => id);
  const tasks = flags.suite ? (await loadSuite(flags.suite, store, ids)).tasks : undefined;
  const { scored, changed } = await judging(flags, (options) =>
    rescoreRun(store, run, { ...options, tasks, scorers: flags.scorer }),
  );
  // The verdict of a baseline or a check follows from its scores.
  await concludeRun(store, run);
  const how = flags.knockout ? 'gained the knock-out or came out differently' : 'came out differently';
  say(`Scored ${counted(scored, 'draw')} again; ${changed} ${how}. Earlier scores are kept.`);
  await printRun(store, run, flags);

  const published = await publishRescore(store, run, {
    reason: flags.reason,
    signingKey: flags.signingKey,
    onWait: say,
  });
  for (const warning of published?.warnings ?? []) say(`Warning: ${warning}`);
  if (published) say('The run is published, so the new scores were published as a correction.');
}

export function define(command: Command): void {
  knockoutOption(scoringOptions(command.argument('<run>', "the run's id, or its start")))
    .option('--suite <suite>', "score against this suite's rubrics, such as with an alias added")
    .option(
      '--scorer <version>',
      'score with this version, such as code/1; repeat it for others (default: the newest)',
      (version: string, earlier: string[] = []) => [...earlier, version.trim().toLowerCase()],
    )
    .option('--reason <text>', 'for a published run: what the correction says')
    .option('--signing-key <file>', 'for a published run: the key that signs the log');
  commonOptions(command, 'keepbench rescore 3f2a --suite my-suite --reason "Added lift as an alias"').action(
    (given: string, flags: Flags) => withStore(flags, (store) => rescore(store, given, flags)),
  );
}
