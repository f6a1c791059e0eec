import type { Command } from 'commander';
import { type ExportOptions, exportArchive } from '../../../server/export/export.js';
import { isLoopback } from '../../providers/base-url.js';
import { counted } from '../../report/wording.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';
import { addressOptions } from '../site-flags.js';

type Flags = CommonFlags & ExportOptions;

async function exportTo(store: Store, folder: string, flags: Flags): Promise<void> {
  const exported = await exportArchive(store, folder, { ...flags, onWarning: say });
  const { site, siteUrl, artifacts, artifactUrl, runs, written, unchanged, removed } = exported;
  if (flags.json) printJson(exported);
  else {
    print(
      `Exported ${counted(runs, 'run')}: ${counted(written, 'file')} written, ${unchanged} unchanged, ${removed} removed.`,
    );
    print(`Serve ${site} at ${siteUrl}\nServe ${artifacts} at ${artifactUrl}, with the headers in its _headers file`);
  }
  if (runs === 0) say('Nothing is published yet, so the site is empty. `keepbench publish RUN` adds a run.');
  if ([siteUrl, artifactUrl].some((url) => isLoopback(new URL(url).hostname))) {
    say('The pages point at this machine. Before you upload them, export again with --site-url and --artifact-url.');
  }
}

export function define(command: Command): void {
  addressOptions(command.argument('<dir>', 'the folder to write, or an earlier export to bring up to date'));
  commonOptions(
    command,
    'keepbench export public --site-url https://bench.example.org --artifact-url https://artifacts.example.net',
  ).action((folder: string, flags: Flags) => withStore(flags, (store) => exportTo(store, folder, flags)));
}
