import { randomUUID } from 'node:crypto';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { bundleRun } from '../../publication/bundle.js';
import { readPublication } from '../../publication/read-publication.js';
import { KeepbenchError, messageOf } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, writeOut } from '../output.js';

interface Flags extends CommonFlags {
  out?: string;
}

/** The file appears whole or not at all. */
async function save(file: string, parts: AsyncIterable<Buffer>): Promise<void> {
  const draft = `${file}.${randomUUID()}.part`;
  try {
    await writeFile(draft, parts);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (error instanceof KeepbenchError) throw error;
    throw new KeepbenchError(
      'bad_input',
      `Cannot write ${file}: ${messageOf(error)}.`,
      'Name another file with --out.',
    );
  }
}

async function bundle(store: Store, given: string, flags: Flags): Promise<void> {
  const run = await resolveRun(store, given);
  const parts = bundleRun(store, await readPublication(store), run);
  const file = flags.out ?? `${shortId(run)}.tar`;
  if (file === '-') {
    for await (const part of parts) await writeOut(part);
    return;
  }
  await save(file, parts);
  const { size } = await stat(file);
  if (flags.json) printJson({ run, file, bytes: size });
  else print(`Wrote ${file} (${size} bytes). \`keepbench audit ${file}\` checks it offline.`);
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench bundle 3fa9c1 --out run.tar')
    .argument('<run>', 'a published run')
    .option('-o, --out <file>', "the file to write, or - for stdout (default: the run's short id, with .tar)")
    .action((run: string, flags: Flags) => withStore(flags, (store) => bundle(store, run, flags)));
}
