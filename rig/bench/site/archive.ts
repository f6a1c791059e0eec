import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { madeUpRun } from '../../../server/testing/made-up-run.js';
import { appendToLog } from '../../publication/append.js';
import type { Action } from '../../publication/log/entry.js';
import type { DrawRecord } from '../../records/draw.js';
import { FORMAT } from '../../records/fields.js';
import { type Hash, sha256 } from '../../records/hash.js';
import { slotAt, slotCount } from '../../records/plan.js';
import type { ScoreRecord } from '../../records/score.js';
import { PAGE_SIZE, type SlotEntry } from '../../records/snapshot.js';
import { memoryBackend } from '../../store/memory.js';
import { runKeys } from '../../store/runs.js';
import { readSlots } from '../../store/slots.js';
import { BLOB_PREFIX, Store } from '../../store/store.js';
import { tempFolder } from '../../testing/folders.js';
import { controlFile } from '../../testing/sample-run.js';
import { hastyStore } from '../hasty-store.js';

export const MODELS = ['m0', 'm1', 'm2', 'm3', 'm4'];
export const TASKS = ['t0', 't1', 't2', 't3'];
const CELLS = MODELS.length * TASKS.length;
const DISTINCT_FILES = 500;
const DRAWS_SAMPLED = 1000;

export interface BenchArchive {
  store: string;
  draws: number;
  passed: number;
  /** The newest run, which holds half of the draws. */
  largestRun: Hash;
  /** Spread evenly over the archive. */
  sample: Hash[];
  artifact: Hash;
}

type Pattern = { draw: DrawRecord; score: ScoreRecord | null };

/** One in ten is cut off, and a model passes more often the higher its number. */
const fateOf = (skill: number, repeat: number): number => (repeat % 10 === 9 ? 2 : repeat % 10 < 2 * skill ? 0 : 1);

/** By fate and then by task: a draw that passed, one that failed and one that was cut off. */
async function patternsIn(store: Store): Promise<Pattern[]> {
  const scratch = new Store(memoryBackend());
  const { run } = await madeUpRun(scratch, {
    models: { m: 'PFC' },
    tasks: TASKS,
    measures: ['code', 'live', 'physics'],
  });
  for (const hash of await scratch.names(BLOB_PREFIX)) await store.putBlob(await scratch.getBlob(hash));
  const patterns: Pattern[] = [];
  for await (const slot of readSlots(scratch, run)) patterns.push(slot);
  return patterns;
}

/** Building is not measured, so records are varied from a few patterns, and nothing waits for the disk. */
async function build(home: string, draws: number): Promise<BenchArchive> {
  const folder = join(home, 'store');
  const write = (key: string, content: Buffer | string = ''): void => writeFileSync(`${folder}/${key}`, content);
  // The members of a pattern are in canonical order already.
  const keep = (record: DrawRecord | ScoreRecord): Hash => {
    const text = JSON.stringify(record);
    const hash = sha256(text);
    write(BLOB_PREFIX + hash, text);
    return hash;
  };
  const store = hastyStore(folder);
  const patterns = await patternsIn(store);
  const files: { answer: Hash; artifact: Hash }[] = [];
  const control = controlFile('groundwater');
  for (let index = 0; index < DISTINCT_FILES; index++) {
    const file = `${control}<!-- ${index} -->`;
    files.push({ answer: await store.putBlob(`Here it is.\n${file}`), artifact: await store.putBlob(file) });
  }
  const half = draws / 2 / CELLS;
  const smallRepeats = Math.ceil(half / 500);
  const artifact = files[0]?.artifact ?? '';
  const archive: BenchArchive = { store: folder, draws: 0, passed: 0, largestRun: '', sample: [], artifact };
  const actions: Action[] = [];

  for (const repeats of [...Array<number>(half / smallRepeats).fill(smallRepeats), half]) {
    const models = Object.fromEntries(MODELS.map((model) => [model, '-'.repeat(repeats)]));
    const { run, plan } = await madeUpRun(store, { models, tasks: TASKS });
    const pages: Hash[] = [];
    const entries: SlotEntry[] = [];
    mkdirSync(join(folder, runKeys.slots(run)), { recursive: true });
    for (let slot = 0; slot < slotCount(plan); slot++) {
      const { model, task, repeat } = slotAt(plan, slot);
      const fate = fateOf(MODELS.indexOf(model.id), repeat);
      const pattern = patterns[fate * TASKS.length + TASKS.indexOf(task.id)] as Pattern;
      const file = files[slot % DISTINCT_FILES] as (typeof files)[number];
      const usage = { ...pattern.draw.usage, output: 500 + (slot % 400) };
      const own = { plan: run, slot, model: model.id, startedAt: plan.createdAt, answer: file.answer, usage };
      const draw = keep({ ...pattern.draw, ...own });
      const score = pattern.score && keep({ ...pattern.score, draw, artifact: file.artifact });
      mkdirSync(`${folder}/${runKeys.slots(run)}${slot}`);
      write(runKeys.draw(run, slot, draw));
      if (score) write(runKeys.score(run, slot, draw, score));
      entries.push({ slot, draw, score, superseded: [], earlierScores: [] });
      if (entries.length === PAGE_SIZE || slot === slotCount(plan) - 1) {
        pages.push(await store.putRecord({ type: 'page', format: FORMAT, entries: entries.splice(0) }));
      }
      if (archive.draws++ % Math.ceil(draws / DRAWS_SAMPLED) === 0) archive.sample.push(draw);
      if (fate === 0) archive.passed++;
    }
    const frozen = { plan: run, takenAt: plan.createdAt, pages, findings: [], previous: null };
    const snapshot = await store.putRecord({ type: 'run', format: FORMAT, ...frozen });
    await store.point(runKeys.snapshots(run) + snapshot);
    archive.largestRun = run;
    actions.push({ action: 'run', run, snapshot, undrawn: 0 });
  }
  await appendToLog(store, { signingKey: join(home, 'key.pem') }, () => actions);
  return archive;
}

/**
 * A published folder store that grows both ways: half of its draws are in one run, and the rest in many small ones.
 * It is built once under the folder that KEEPBENCH_BENCH_ARCHIVES names, if that is set, and else for each use.
 */
export async function archiveOf(draws: number): Promise<BenchArchive> {
  const home = join(process.env.KEEPBENCH_BENCH_ARCHIVES || tempFolder(), `${draws}-draws`);
  const description = join(home, 'archive.json');
  if (!existsSync(description)) {
    console.error(`Building an archive of ${draws} draws in ${home}…`);
    rmSync(home, { recursive: true, force: true });
    writeFileSync(description, JSON.stringify(await build(home, draws)));
  }
  return JSON.parse(readFileSync(description, 'utf8'));
}
