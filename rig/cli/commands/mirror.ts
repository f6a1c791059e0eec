import type { Command } from 'commander';
import { openArchive } from '../../publication/archive/open.js';
import { readVerifierKey } from '../../publication/given-key.js';
import { mirrorArchive } from '../../publication/mirror.js';
import { counted } from '../../report/wording.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withDamagedStore } from '../options.js';
import { print, printJson, say } from '../output.js';
import { upgradeNotice } from '../upgrade-notice.js';

interface Flags extends CommonFlags {
  key?: string;
}

async function mirror(store: Store, location: string, flags: Flags): Promise<void> {
  const key = flags.key === undefined ? undefined : await readVerifierKey(flags.key);
  const archive = await openArchive(location);
  const result = await mirrorArchive(archive, store, { key }).finally(() => archive.close());
  const where = store.backend.location;
  if (flags.json) return printJson({ archive: archive.location, store: where, ...result });
  const { copied, kept, withdrawn } = result.blobs;
  const left = withdrawn > 0 ? `, ${withdrawn} withdrawn` : '';
  print(
    `Mirrored ${counted(result.runs, 'run')} into ${where}: ${counted(copied, 'blob')} copied, ${kept} already there${left}.`,
  );
  print(`Signed by: ${result.key}`);
  if (result.unknownEntries.length > 0) say(upgradeNotice(result.unknownEntries.length));
  say(`Next: \`keepbench serve --public --store ${where}\` serves it.`);
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench mirror https://bench.example.org --store mirror')
    .argument('<archive>', "a URL, or an export's or a store's folder")
    .argument('[store]', 'where to copy it; the same as --store')
    .option('--key <key>', "the owner's verifier key, or a file that holds it (default: the one already mirrored)")
    .action((location: string, store: string | undefined, flags: Flags) =>
      withDamagedStore({ store: store ?? flags.store }, (opened) => mirror(opened, location, flags)),
    );
}
