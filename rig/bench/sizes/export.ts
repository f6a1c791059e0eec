import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { appendToLog } from '../../publication/append.js';
import type { Action } from '../../publication/log/entry.js';
import { takeSnapshot } from '../../store/snapshots.js';
import type { Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';
import { controlFile } from '../../testing/sample-run.js';
import { hastyStore } from '../hasty-store.js';
import { firstRelease, PRESENT, timed } from './contenders.js';
import type { Measurement } from './row.js';

const TASKS = ['bouncing-balls', 'epidemic', 'groundwater', 'pendulum', 'projectile'];
const FILES = new Map(TASKS.map((task) => [task, controlFile(task)]));
const MODELS = 8;
const DRAWS_A_RUN = 100;
const GOAL = 0.1;

/** Two of the models, ten times on each task. Every run is of one suite, so each joins the board of those before it. */
async function addRun(store: Store, number: number): Promise<Action> {
  const fates = (model: number): [string, string] => [`m${model}`, `${'P'.repeat(model + 1).padEnd(9, 'F')}C`];
  const { run } = await madeUpRun(store, {
    models: Object.fromEntries([number, number + 1].map((model) => fates(model % MODELS))),
    tasks: TASKS,
    measures: ['code', 'live', 'physics'],
    artifact: ({ index, task }) => `${FILES.get(task.id)}<!-- sample ${number}.${index} -->`,
  });
  return { action: 'run', run, snapshot: await takeSnapshot(store, run), undrawn: 0 };
}

/** A published store, and a way to publish one more run in it. Building it waits for no disk. */
export async function buildStore(folder: string, runs: number): Promise<() => Promise<void>> {
  const store = hastyStore(folder);
  const signing = { signingKey: join(tempFolder(), 'key.pem') };
  const earlier: Action[] = [];
  for (let number = 0; number < runs; number++) earlier.push(await addRun(store, number));
  await appendToLog(store, signing, () => earlier);
  return async () => {
    const last = await addRun(store, runs);
    await appendToLog(store, signing, () => [last]);
  };
}

function digestOfFolder(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const hash = createHash('sha256');
  for (const path of files.map(({ parentPath, name }) => join(parentPath, name)).sort()) {
    hash.update(`${path.slice(folder.length)}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}

export const measure: Measurement = async (quick) => {
  const runs = quick ? 10 : 100;
  const store = tempFolder();
  const publishOneMore = await buildStore(store, runs);
  const releases = [firstRelease(), PRESENT].map((program) => ({ program, folder: tempFolder() }));
  const exportWith = async (program: string, folder: string, expected: number): Promise<number> => {
    const { seconds, stdout } = await timed(program, ['export', 'public', '--store', store, '--json'], { folder });
    if (JSON.parse(stdout).runs !== expected) throw new Error(`${program} did not export ${expected} runs.`);
    return seconds;
  };

  const full: number[] = [];
  for (const { program, folder } of releases) full.push(await exportWith(program, folder, runs));
  await publishOneMore();
  const again: number[] = [];
  for (const { program, folder } of releases) again.push(await exportWith(program, folder, runs + 1));

  const fresh = tempFolder();
  await exportWith(PRESENT, fresh, runs + 1);
  const folders = [...releases.map(({ folder }) => folder), fresh];
  const [updated, made] = folders.slice(1).map((folder) => digestOfFolder(join(folder, 'public')));
  if (updated !== made) throw new Error('The updated export differs from a fresh one.');
  for (const folder of [store, ...folders]) rmSync(folder, { recursive: true });

  const share = (release: number): number => (again[release] ?? 0) / (full[release] ?? 0);
  const text = (release: number): string =>
    `${Math.round(100 * share(release))}% (${again[release]?.toFixed(1)} of ${full[release]?.toFixed(1)} s)`;
  const work = `export again after one more run, ${(runs * DRAWS_A_RUN).toLocaleString('en')} draws`;
  return [{ work, firstRelease: text(0), present: text(1), goal: `${100 * GOAL}%`, reached: share(1) <= GOAL }];
};
