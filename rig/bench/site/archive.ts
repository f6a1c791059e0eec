import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { appendToLog } from '../../publication/append.js';
import type { Action } from '../../publication/log/entry.js';
import type { Hash } from '../../records/hash.js';
import { folderBackend } from '../../store/folder.js';
import { takeSnapshot } from '../../store/snapshots.js';
import { Store } from '../../store/store.js';
import { controlFile } from '../../testing/sample-run.js';

export const MODELS = ['m0', 'm1', 'm2', 'm3', 'm4'];
export const TASKS = ['t0', 't1', 't2', 't3'];
const CELLS = MODELS.length * TASKS.length;
const DISTINCT_FILES = 500;

export interface BenchArchive {
  folder: string;
  /** The newest run, which holds half of the draws. */
  largestRun: Hash;
  draws: Hash[];
  artifact: Hash;
}

/** One in ten is cut off, and a model passes more often the higher its number. */
function fatesOf(skill: number, repeats: number): string {
  const ten = `${'P'.repeat(2 * skill).padEnd(9, 'F')}C`;
  return ten.repeat(Math.ceil(repeats / 10)).slice(0, repeats);
}

/**
 * A published folder store that grows both ways: half of its draws are in one run, and the rest in many small ones.
 * Building it is not measured, so nothing waits for the disk.
 */
export async function buildArchive(folder: string, draws: number, signingKey: string): Promise<BenchArchive> {
  const put = async (key: string, bytes: Buffer): Promise<void> => {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), bytes);
  };
  const store = new Store({ ...folderBackend(folder), put });
  const file = controlFile('groundwater');
  const half = draws / 2 / CELLS;
  const smallRepeats = Math.ceil(half / 500);
  const archive: BenchArchive = { folder, largestRun: '', draws: [], artifact: '' };
  const actions: Action[] = [];

  for (const repeats of [...Array<number>(half / smallRepeats).fill(smallRepeats), half]) {
    const { run, draws: made } = await madeUpRun(store, {
      models: Object.fromEntries(MODELS.map((model, skill) => [model, fatesOf(skill, repeats)])),
      tasks: TASKS,
      measures: ['code', 'live', 'physics'],
      artifact: ({ index }) => `${file}<!-- ${index % DISTINCT_FILES} -->`,
    });
    for (const { id } of made) archive.draws.push(id);
    archive.largestRun = run;
    archive.artifact = made[0]?.score?.artifact ?? '';
    actions.push({ action: 'run', run, snapshot: await takeSnapshot(store, run), undrawn: 0 });
  }
  await appendToLog(store, { signingKey }, () => actions);
  return archive;
}
