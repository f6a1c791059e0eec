import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { type Verification, verifyStore } from '../../publication/verify/verify.js';
import { EXIT, KeepbenchError } from '../../records/errors.js';
import { counted } from '../../report/wording.js';
import { resolveRun } from '../../store/runs.js';
import { BLOB_PREFIX, type Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';
import { upgradeNotice } from '../upgrade-notice.js';

const DAMAGE_SHOWN = 50;

interface Flags extends CommonFlags {
  repairFrom?: string;
}

async function verifyAndRepair(store: Store, run: string | undefined, mirror: string): Promise<Verification> {
  const { openArchive } = await import('../../publication/archive/open.js');
  const { MAX_FILE_BYTES } = await import('../../publication/archive/archive.js');
  const archive = await openArchive(mirror);
  const repairFrom = (hash: string): Promise<Buffer | null> => archive.get(BLOB_PREFIX + hash, MAX_FILE_BYTES);
  return verifyStore(store, { run, repairFrom }).finally(() => archive.close());
}

function printVerification({ ok, checked, damage, unknown }: Verification, flags: Flags): void {
  for (const { object, problem, message, repaired } of damage.slice(0, DAMAGE_SHOWN)) {
    print(`${repaired ? 'repaired' : problem} ${object}: ${message}`);
  }
  if (damage.length > DAMAGE_SHOWN) print(`and ${damage.length - DAMAGE_SHOWN} more, which --json lists.`);
  const blobs = checked.blobs === null ? '' : `${counted(checked.blobs, 'blob')}, `;
  const left = damage.filter(({ repaired }) => !repaired).length;
  const repairs = damage.length > left ? `, ${damage.length - left} repaired` : '';
  const scope = `${blobs}${counted(checked.draws, 'draw')} in ${counted(checked.runs, 'run')}`;
  print(`Checked ${scope}: ${ok ? 'all is whole' : `${left} damaged`}${repairs}.`);
  if (unknown.length > 0) say(upgradeNotice(unknown.length));
  if (ok) return;
  if (flags.repairFrom) say('Next: the mirror cannot mend these. Try a backup of the store with --repair-from.');
  else say('Next: `keepbench verify --repair-from MIRROR` restores blobs from a mirror, an export or a backup.');
}

async function verify(store: Store, given: string | undefined, flags: Flags): Promise<void> {
  const run = given === undefined ? undefined : await resolveRun(store, given);
  const result = await (flags.repairFrom ? verifyAndRepair(store, run, flags.repairFrom) : verifyStore(store, { run }));
  // A mistyped --store, or a volume that is not mounted, must not pass for a healthy one.
  if (result.ok && result.checked.blobs === 0 && result.checked.runs === 0 && isAbsentFolder(store)) {
    throw new KeepbenchError('not_found', `There is no store at ${store.backend.location}.`, 'Check --store.');
  }
  if (flags.json) printJson(result);
  else printVerification(result, flags);
  if (!result.ok) process.exitCode = EXIT.saidNo;
}

function isAbsentFolder({ backend: { location } }: Store): boolean {
  return isAbsolute(location) && !existsSync(location);
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench verify', 'keepbench verify --repair-from https://mirror.example.org')
    .argument('[run]', 'check only this run and the log')
    .option('--repair-from <mirror>', "restore damaged blobs from an archive's URL, a folder, a store or a bundle")
    .action((run: string | undefined, flags: Flags) => withStore(flags, (store) => verify(store, run, flags)));
}
