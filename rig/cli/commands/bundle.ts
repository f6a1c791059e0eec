import { randomUUID } from 'node:crypto';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { openArchive } from '../../publication/archive/open.js';
import { bundleRun } from '../../publication/bundle.js';
import { openPublished, runNamed } from '../../publication/published.js';
import { readPublication } from '../../publication/read-publication.js';
import { refuseShortenedLog } from '../../publication/refuse-shortened-log.js';
import { KeepbenchError, messageOf } from '../../records/errors.js';
import { type Hash, shortId } from '../../records/hash.js';
import { resolveRun } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, writeOut } from '../output.js';

interface Flags extends CommonFlags {
  out?: string;
  from?: string;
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

async function write(run: Hash, parts: AsyncIterable<Buffer>, flags: Flags): Promise<void> {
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

async function bundleOwn(store: Store, given: string, flags: Flags): Promise<void> {
  const run = await resolveRun(store, given);
  await refuseShortenedLog(store);
  await write(run, bundleRun(store, await readPublication(store), run), flags);
}

async function bundleFrom(place: string, given: string, flags: Flags): Promise<void> {
  const archive = await openArchive(place);
  try {
    const { store, publication } = await openPublished(archive);
    const { run } = runNamed([...publication.runs.values()], given);
    await write(run, bundleRun(store, publication, run), flags);
  } finally {
    await archive.close();
  }
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench bundle 3fa9c1 --out run.tar')
    .argument('<run>', 'a published run')
    .option('-o, --out <file>', "the file to write, or - for stdout (default: the run's short id, with .tar)")
    .option('--from <archive>', "take the run from an archive's URL or an export's folder, not from your store")
    .action((run: string, flags: Flags) =>
      flags.from ? bundleFrom(flags.from, run, flags) : withStore(flags, (store) => bundleOwn(store, run, flags)),
    );
}
