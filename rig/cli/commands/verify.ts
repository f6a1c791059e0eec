import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { adviceOn } from '../../publication/verify/advice.js';
import { type Verification, verifyStore } from '../../publication/verify/verify.js';
import { EXIT } from '../../records/errors.js';
import { counted } from '../../report/wording.js';
import type { StoredBlob } from '../../store/blob-forms.js';
import { unlessDamaged } from '../../store/damage.js';
import { openStore } from '../../store/open.js';
import { unlistedRuns } from '../../store/recovery/guards.js';
import { listRunIds, resolveRun } from '../../store/runs.js';
import { Store } from '../../store/store.js';
import { describeLoss, printDamage, printSome, requireStore } from '../damage-text.js';
import { type CommonFlags, commonOptions, withDamagedStore } from '../options.js';
import { print, printJson, say } from '../output.js';
import { upgradeNotice } from '../upgrade-notice.js';

interface Flags extends CommonFlags {
  repairFrom?: string;
}

async function takeNames(mirror: string, store: Store, { damage }: Verification): Promise<void> {
  const { restoreNames } = await import('../../compare/names.js');
  const copy = await openStore(mirror);
  const keys = await restoreNames(copy, store, await listRunIds(store)).finally(() => copy.close());
  for (const object of keys)
    damage.push({ object, problem: 'pointer', message: 'The copy has this name.', repaired: true });
}

async function verifyAndRepair(store: Store, run: string | undefined, mirror: string): Promise<Verification> {
  const { openArchive } = await import('../../publication/archive/open.js');
  const { blobCache } = await import('../../publication/archive/blob-cache.js');
  const archive = await openArchive(mirror);
  const spares = new Store(blobCache(archive));
  const repairFrom = (hash: string): Promise<StoredBlob | null> => unlessDamaged(() => spares.findStored(hash));
  const result = await verifyStore(store, { run, repairFrom }).finally(() => archive.close());
  if (!run && (archive.form.is === 'store' || existsSync(join(mirror, 'names'))))
    await takeNames(mirror, store, result);
  return result;
}

function printVerification({ ok, checked, damage, loose, writtenOff, unknown }: Verification, flags: Flags): void {
  printDamage(damage);
  printSome(writtenOff.map(describeLoss));
  const blobs = checked.blobs === null ? '' : `${counted(checked.blobs, 'blob')}, `;
  const left = damage.filter(({ repaired }) => !repaired).length;
  const repairs = damage.length > left ? `, ${damage.length - left} repaired` : '';
  const scope = `${blobs}${counted(checked.draws, 'draw')} in ${counted(checked.runs, 'run')}`;
  const whole = loose.length + writtenOff.length > 0 ? 'nothing is damaged' : 'all is whole';
  print(`Checked ${scope}: ${ok ? whole : `${left} damaged`}${repairs}.`);
  if (loose.length > 0) {
    say(
      `${counted(loose.length, 'record')} had no pointer, as after a crash. \`keepbench repair\` takes such records in.`,
    );
  }
  if (unknown.length > 0) say(upgradeNotice(unknown.length));
  for (const advice of adviceOn(damage, flags.repairFrom ? 'mirror' : null)) say(`Next: ${advice}`);
}

async function verify(store: Store, given: string | undefined, flags: Flags): Promise<void> {
  requireStore(store);
  const explain = async (error: unknown): Promise<never> => Promise.reject((await unlistedRuns(store))?.error ?? error);
  const run = given === undefined ? undefined : await resolveRun(store, given).catch(explain);
  const result = await (flags.repairFrom ? verifyAndRepair(store, run, flags.repairFrom) : verifyStore(store, { run }));
  // Otherwise `ls` and the site would go on showing figures of records that have since rotted.
  if (result.damage.length > 0) (await import('../../indexing/store-index.js')).dropIndex(store);
  if (flags.json) printJson(result);
  else printVerification(result, flags);
  if (!result.ok) process.exitCode = EXIT.saidNo;
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench verify', 'keepbench verify --repair-from https://mirror.example.org')
    .argument('[run]', 'check only this run and the log')
    .option('--repair-from <mirror>', "restore damaged blobs from an archive's URL, a folder, a store or a bundle")
    .action((run: string | undefined, flags: Flags) => withDamagedStore(flags, (store) => verify(store, run, flags)));
}
