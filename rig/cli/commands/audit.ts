import type { Command } from 'commander';
import { type AuditOptions, auditArchive } from '../../audit/audit.js';
import { auditText } from '../../audit/audit-text.js';
import { EXIT, KeepbenchError } from '../../records/errors.js';
import { type CommonFlags, commonOptions } from '../options.js';
import { print, printJson, say, streams } from '../output.js';

const EXITS = { passed: EXIT.done, failed: EXIT.saidNo, inconclusive: EXIT.incomplete };

interface Flags extends CommonFlags, AuditOptions {
  browser: boolean;
}

async function audit(location: string, flags: Flags): Promise<void> {
  if (flags.deep && !flags.browser) {
    throw new KeepbenchError('usage', '--deep needs a browser.', 'Leave out --deep or --no-browser.');
  }
  const onCheck = (title: string): void => (streams.err.isTTY ? say(`Checking: ${title}`) : undefined);
  const result = await auditArchive(location, { ...flags, onCheck });
  process.exitCode = EXITS[result.verdict];
  if (flags.json) printJson(result);
  else print(auditText(result));
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench audit https://bench.example.org', 'keepbench audit run.tar --key owner.key --deep')
    .argument('<archive>', "a URL, an export's or a mirror's folder, or a bundle")
    .option('--key <key>', "the owner's verifier key, or a file that holds it (default: the one seen first)")
    .option('--deep', 'also recompute the live and physics scores, in a browser')
    .option('--no-browser', 'use no browser, as is the default')
    .option('--artifacts <place>', "also check the artifact origin at this URL or folder (default: an export's own)")
    .option('--run <id>', 'audit only this run, with the log and the pages')
    .option('--memory <folder>', 'where visits are remembered (default: KEEPBENCH_AUDIT_MEMORY, or in ~/.local/state)')
    .action(audit);
}
