import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { appendToLog } from '../../audit/append.js';
import type { Hash } from '../../records/hash.js';
import { folderBackend } from '../../store/folder.js';
import { takeSnapshot } from '../../store/snapshots.js';
import { Store } from '../../store/store.js';
import { controlFile } from '../../testing/sample-run.js';

export const MODELS = ['m0', 'm1', 'm2', 'm3', 'm4'];
export const TASKS = ['t0', 't1', 't2', 't3'];
const DRAWS_A_RUN = 1000;
const DISTINCT_FILES = 500;

export interface BenchArchive {
  folder: string;
  runs: Hash[];
  draws: Hash[];
  artifact: Hash;
}

/** A published folder store of runs of 1,000 draws. Building it is not measured, so nothing waits for the disk. */
export async function buildArchive(folder: string, draws: number, signingKey: string): Promise<BenchArchive> {
  const put = async (key: string, bytes: Buffer): Promise<void> => {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), bytes);
  };
  const store = new Store({ ...folderBackend(folder), put });
  const file = controlFile('groundwater');
  const repeats = DRAWS_A_RUN / MODELS.length / TASKS.length;
  const fates = (skill: number): string => `CC${'P'.repeat(2 * skill)}`.padEnd(10, 'F').repeat(repeats / 10);
  const archive: BenchArchive = { folder, runs: [], draws: [], artifact: '' };
  const actions: { action: 'run'; run: Hash; snapshot: Hash; undrawn: 0 }[] = [];

  while (archive.draws.length < draws) {
    const made = await madeUpRun(store, {
      models: Object.fromEntries(MODELS.map((model, skill) => [model, fates(skill)])),
      tasks: TASKS,
      measures: ['code', 'live', 'physics'],
      artifact: ({ index }) => `${file}<!-- ${index % DISTINCT_FILES} -->`,
    });
    archive.runs.push(made.run);
    archive.draws.push(...made.draws.map(({ id }) => id));
    archive.artifact = made.draws.at(-1)?.score?.artifact ?? '';
    actions.push({ action: 'run', run: made.run, snapshot: await takeSnapshot(store, made.run), undrawn: 0 });
  }
  await appendToLog(store, { signingKey }, () => actions);
  return archive;
}
