import type { Command } from 'commander';
import { correctRun } from '../../publication/correct.js';
import { type Hash, shortId } from '../../records/hash.js';
import { counted } from '../../report/wording.js';
import { resolveDraw, resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

interface Flags extends CommonFlags {
  reason: string;
  draw?: string[];
  withdraw?: string[];
  signingKey?: string;
}

async function correct(store: Store, given: string, flags: Flags): Promise<void> {
  const resolved = (ids: string[] = []): Promise<Hash[]> => Promise.all(ids.map((id) => resolveDraw(store, id)));
  const run = await resolveRun(store, given);
  const { correction, record, warnings } = await correctRun(store, run, {
    reason: flags.reason,
    draws: await resolved(flags.draw),
    withdraw: await resolved(flags.withdraw),
    signingKey: flags.signingKey,
    onWait: say,
  });
  for (const warning of warnings) say(`Warning: ${warning}`);
  if (flags.json) return printJson({ correction, ...record, warnings });
  print(`Published correction ${shortId(correction)} of run ${record.runs.map(shortId).join(', ')}.`);
  if (record.withdrawn.length > 0) {
    const what = `${counted(record.withdrawn.length, 'blob')} of ${counted(record.draws.length, 'draw')}`;
    print(`Withdrew ${what}. Their scores still count, and the bytes stay in your store.`);
    print('Their records stay public, with the lines that the scores quote as evidence.');
  }
  say('Next: export again, if readers see an export.');
}

export function define(command: Command): void {
  commonOptions(
    command,
    'keepbench correct 3fa9c1 --reason "The endpoint served an older model that day."',
    'keepbench correct 3fa9c1 --withdraw 77b02e --reason "The answer holds personal data."',
  )
    .argument('<run>', 'a published run; for new figures, use `rescore` or `publish --reason`')
    .requiredOption('--reason <text>', 'what readers are told')
    .option('--draw <id...>', 'the draws that the note is about (default: the whole run)')
    .option('--withdraw <id...>', 'stop giving out the content of these draws, in every run that holds it')
    .option('--signing-key <file>', 'the private key (default: KEEPBENCH_SIGNING_KEY, or one in ~/.config/keepbench)')
    .action((run: string, flags: Flags) => withStore(flags, (store) => correct(store, run, flags)));
}
