import type { Command } from 'commander';
import { rebuildIndex } from '../../boards/indexed/stored-runs.js';
import { type Repair, repairStore } from '../../publication/repair/repair.js';
import { adviceOn } from '../../publication/verify/advice.js';
import { EXIT } from '../../records/errors.js';
import { shortId } from '../../records/hash.js';
import { counted } from '../../report/wording.js';
import { groupBy } from '../../stats/group-by.js';
import { unlessDamaged } from '../../store/damage.js';
import type { Store } from '../../store/store.js';
import { describeLoss, printDamage, printSome, requireStore } from '../damage-text.js';
import { type CommonFlags, commonOptions, withDamagedStore } from '../options.js';
import { print, printJson, say } from '../output.js';

const KINDS: [RegExp, string][] = [
  [/^plans\//, 'run'],
  [/\/slots\/.*\./, 'score'],
  [/\/slots\//, 'draw'],
  [/\/snapshots\//, 'snapshot'],
  [/\/findings\//, 'finding'],
  [/\/ratings\//, 'rating'],
  [/\/retirements\//, 'retirement'],
  [/^log\//, 'log head'],
];

const BEYOND_REPAIR =
  'No record holds the names that `compare --name` gave, the cache of library versions, or which requests were in flight at a kill. If names are missing, give them again, or take them from a backup with `verify --repair-from`.';

function printRepair({ ok, restored, writtenOff, gone, left, lookalikes, damage, checked }: Repair): void {
  const byKind = groupBy(restored, (key) => KINDS.find(([pattern]) => pattern.test(key))?.[1] ?? 'blob');
  const counts = KINDS.flatMap(([, kind]) => (byKind.has(kind) ? counted(byKind.get(kind)?.length ?? 0, kind) : []));
  if (counts.length > 0) print(`Restored the pointers to ${counts.join(', ')}.`);
  if (byKind.has('blob')) print('Restored the empty blob.');
  if (restored.length === 0) print('No pointer could be restored from a record, or needed to be.');
  printSome(writtenOff.map(describeLoss));
  for (const { run, pointers } of gone)
    print(`Run ${shortId(run)} has lost ${counted(pointers, 'pointer')} together with their records.`);
  printSome(left.map(({ id, why }) => `left ${id}: ${why}`));
  if (lookalikes > 0) print(`Passed over ${counted(lookalikes, 'blob')} of content in the shape of a record.`);
  printDamage(damage);
  const scope = `${counted(checked.draws, 'draw')} in ${counted(checked.runs, 'run')}`;
  print(`The store holds ${scope}, and ${ok ? 'passes `verify`' : 'is still damaged'}.`);
  if (counts.length > 0) say(BEYOND_REPAIR);
  for (const run of new Set([...writtenOff, ...gone].map((loss) => loss.run))) {
    say(`Next: \`keepbench resume ${shortId(run)}\` makes up for what was lost.`);
  }
  for (const advice of adviceOn(damage, 'repair')) say(`Next: ${advice}`);
}

async function repair(store: Store, flags: CommonFlags): Promise<void> {
  requireStore(store);
  const result = await repairStore(store);
  // It is only a cache, and the log may be beyond reading.
  await unlessDamaged(() => rebuildIndex(store));
  if (flags.json) printJson(result);
  else printRepair(result);
  if (!result.ok) process.exitCode = EXIT.saidNo;
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench repair --store s3://bench/runs').action((flags: CommonFlags) =>
    withDamagedStore(flags, (store) => repair(store, flags)),
  );
}
