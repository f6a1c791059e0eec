// `keepbench verify` beside `sha256sum` over the same files, and its memory at a tenth of the size and at all of it.

import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { signing, slotsOf } from '../audit/testing/owner.js';
import { publishRun } from '../publication/publish.js';
import { textTable } from '../report/table.js';
import { storePlan } from '../run/plan.js';
import { runKeys } from '../store/runs.js';
import { keepbench } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { answerWith, sampleRun } from '../testing/sample-run.js';
import { hastyStore } from './hasty-store.js';

const DRAWS = process.argv.includes('--quick') ? 3000 : 30_000;
const ROUNDS = 2;
const HEAP_CAP_MB = 48;
const REPORT_MEMORY =
  "--import=data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** Small files are the hard case for `verify`, since its work on records is then the larger part. */
const RESPONSES = [
  { name: 'one event', pieceSize: undefined },
  { name: '16 characters an event', pieceSize: 16 },
];

/** One real draw, then a published run of copies of it, each with content of its own. */
async function fillStore(folder: string, draws: number, pieceSize: number | undefined): Promise<void> {
  const store = hastyStore(folder);
  const answer = answerWith('groundwater', 'good', 0);
  const seed = await sampleRun(store, { draws: 1, reply: () => ({ answer, pieceSize }) });
  const [first] = await slotsOf(store, seed);
  if (!first?.score?.artifact || !first.draw.wire) throw new Error('The sample draw failed.');
  const originals = await Promise.all(
    [first.draw.wire, first.draw.answer, first.score.artifact].map((hash) => store.getBlob(hash)),
  );

  const plan = await storePlan(store, { ...(await store.getRecord(seed, 'plan')), draws });
  for (let slot = 0; slot < draws; slot++) {
    const [wire = '', answer = '', artifact = ''] = await Promise.all(
      originals.map((bytes) => store.putBlob(`${bytes}${slot}`)),
    );
    const attempts = first.draw.attempts.map((attempt) => ({ ...attempt, wire }));
    const draw = await store.putRecord({ ...first.draw, plan, slot, wire, answer, attempts });
    await store.point(runKeys.draw(plan, slot, draw));
    await store.point(runKeys.score(plan, slot, draw, await store.putRecord({ ...first.score, draw, artifact })));
  }
  await publishRun(store, plan, signing);
}

function sha256sumSeconds(folder: string): number {
  const started = performance.now();
  const { status } = spawnSync('find', [folder, '-type', 'f', '-exec', 'sha256sum', '{}', '+'], { stdio: 'ignore' });
  if (status !== 0) throw new Error('This benchmark needs find and sha256sum.');
  return (performance.now() - started) / 1000;
}

async function timeVerify(folder: string, nodeFlag = ''): Promise<{ seconds: number; megabytes: number }> {
  const started = performance.now();
  const { status, stderr } = await keepbench(['verify', '--store', folder], {
    env: { NODE_OPTIONS: `${REPORT_MEMORY} ${nodeFlag}` },
  });
  if (status !== 0) throw new Error(`verify exited ${status}: ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

const table = [['response', 'draws', 'sha256sum', 'verify', 'ratio', 'peak memory', `with a ${HEAP_CAP_MB} MB heap`]];
for (const { name, pieceSize } of RESPONSES) {
  for (const draws of [DRAWS / 10, DRAWS]) {
    const folder = tempFolder();
    await fillStore(folder, draws, pieceSize);
    let [peer, own, memory] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, 0];
    for (let round = 0; round < ROUNDS; round++) {
      peer = Math.min(peer, sha256sumSeconds(folder));
      const { seconds, megabytes } = await timeVerify(folder);
      [own, memory] = [Math.min(own, seconds), Math.max(memory, megabytes)];
    }
    // Left alone, V8 lets garbage pile up. What `verify` really holds shows when the heap is capped.
    const capped = await timeVerify(folder, `--max-old-space-size=${HEAP_CAP_MB}`);
    table.push([
      name,
      `${draws}`,
      `${peer.toFixed(2)} s`,
      `${own.toFixed(2)} s`,
      (own / peer).toFixed(2),
      `${memory.toFixed(0)} MB`,
      `${capped.megabytes.toFixed(0)} MB`,
    ]);
    console.error(table.at(-1)?.join('  '));
    rmSync(folder, { recursive: true });
  }
}
console.log(textTable(table));
console.log(
  `\nThe best of ${ROUNDS} rounds, start-up included. The goal: a ratio of at most 3 at 30,000 draws, in flat memory.`,
);
