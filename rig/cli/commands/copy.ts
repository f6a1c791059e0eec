import type { Command } from 'commander';
import { readPublication } from '../../publication/read-publication.js';
import { copyRetirement } from '../../publication/retirement.js';
import { EXIT, messageOf } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { counted } from '../../report/wording.js';
import { copyRun } from '../../store/copy.js';
import { isDamage } from '../../store/damage.js';
import { lostPointersError, runsWithLostPointers } from '../../store/recovery/guards.js';
import { beginCopy, endCopy } from '../../store/recovery/unfinished-copies.js';
import { listRunIds, resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withDamagedStore, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

interface Flags extends CommonFlags {
  to: string;
}

async function copy(from: Store, to: Store, given: string[], flags: Flags): Promise<void> {
  const runs = given.length > 0 ? await Promise.all(given.map((id) => resolveRun(from, id))) : await listRunIds(from);
  const publication = await readPublication(from);
  const withdrawn = new Set(publication.withdrawn.keys());
  const pointerless = await runsWithLostPointers(from, runs);
  // All are noted first, so that a copy that is cut short between two runs does not pass for finished.
  for (const run of runs) await beginCopy(to, run);
  const copies = [];
  const damaged = [];
  for (const run of runs) {
    try {
      if (pointerless.has(run)) throw lostPointersError(from, `pointers of run ${shortId(run)}`);
      await from.getBlob(run);
      // First, so that a copy that is cut short never shows a retired run as one that counts.
      await copyRetirement(from, to, run);
      const { copied, alreadyThere } = await copyRun(from, to, run, withdrawn);
      copies.push({ run, copied, alreadyThere });
      if (!flags.json) print(`${shortId(run)}: copied ${counted(copied, 'blob')}; ${alreadyThere} already there.`);
    } catch (error) {
      if (!isDamage(error)) throw error;
      await endCopy(to, run);
      damaged.push({ run, message: messageOf(error) });
      if (!flags.json) print(`${shortId(run)}: damaged, and not copied whole. ${messageOf(error)}`);
    }
  }
  if (flags.json) printJson({ runs: copies, damaged });
  if (damaged.length > 0) {
    say('Next: `keepbench verify` on the source says how to mend it. Then copy again.');
    process.exitCode = EXIT.saidNo;
  }
  if (runs.length === 0) say(`There are no runs in ${from.backend.location}.`);
  if (runs.some((run) => publication.runs.has(run))) {
    say('The signed log stays behind, so the copies are private. `keepbench mirror` copies a published archive.');
  }
}

export function define(command: Command): void {
  command
    .argument('[run...]', 'the runs to copy (default: all)')
    .requiredOption('--to <place>', 'a folder or s3://bucket/prefix');
  commonOptions(command, 'keepbench copy 3f2a --to s3://bench/runs').action((given: string[], flags: Flags) =>
    withStore(flags, (from) => withDamagedStore({ store: flags.to }, (to) => copy(from, to, given, flags))),
  );
}
