import assert from 'node:assert/strict';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { firstAudit, problemsOf } from '../../audit/testing/owner.js';
import { publishRun } from '../../publication/publish.js';
import { readPublication } from '../../publication/read-publication.js';
import { repairStore } from '../../publication/repair/repair.js';
import { cloneOf, dropEmpty } from '../../publication/repair/testing/harm.js';
import { verifyStore } from '../../publication/verify/verify.js';
import { summariseRun } from '../../report/summary.js';
import { seededRandom } from '../../stats/random.js';
import { listRunIds } from '../../store/runs.js';
import { exportVictim, indexVictim } from './derived.js';
import { batchVictim, runVictim } from './drawing.js';
import { publishVictim } from './publishing.js';
import { Scene, type Victim } from './scene.js';

export const VICTIMS = {
  run: runVictim,
  batch: batchVictim,
  publish: publishVictim,
  export: exportVictim,
  index: indexVictim,
};
export type Work = keyof typeof VICTIMS;

/** Kills in a row, each in the recovery from the one before, until the work is left to finish. */
const IN_A_ROW = 3;
const KILLS_A_STORE = 15;
const FIRST_SPAN_MS = 400;
/** A folder this small is watched file by file. */
const FEW_FILES = 4;

export interface Tally {
  /** Kills that came after the work's first write and before its end. Only these count. */
  inside: number;
  /** Kills that came when only the exit was left. */
  late: number;
  /** Commands that ended before their kill. */
  escaped: number;
}

export interface KillOptions {
  seed: string;
  /** Harms the store after each kill, to show that the checks can fail. */
  sabotage?: (scene: Scene) => Promise<void>;
}

function stampOf(folders: string[]): string {
  const changedAt = (path: string): bigint | undefined =>
    statSync(path, { bigint: true, throwIfNoEntry: false })?.mtimeNs;
  return folders
    .flatMap((folder) => {
      try {
        const names = readdirSync(folder);
        return [folder, ...(names.length > FEW_FILES ? [] : names.map((name) => join(folder, name)))].map(changedAt);
      } catch {
        return [];
      }
    })
    .join();
}

/** Starts the command, and kills it `delayMs` after its first write. */
async function strike(
  scene: Scene,
  victim: Victim,
  delayMs: number,
): Promise<{ outcome: keyof Tally; workedMs: number }> {
  const args = await victim.next();
  const before = stampOf(victim.watched);
  const { child, finished } = scene.start(args);
  while (child.exitCode === null && child.signalCode === null && stampOf(victim.watched) === before) await sleep(1);
  const begun = performance.now();
  const timer = setTimeout(() => child.kill('SIGKILL'), delayMs);
  const { status, stdout, stderr } = await finished;
  const workedMs = performance.now() - begun;
  clearTimeout(timer);
  if (child.signalCode === 'SIGKILL')
    return { outcome: (await victim.wasCutShort(stdout)) ? 'inside' : 'late', workedMs };
  assert.equal(status, 0, `keepbench ${args.join(' ')}: ${stderr}`);
  return { outcome: 'escaped', workedMs };
}

/** All that the kills left publishes and passes its audit, and does not mislead a repair. */
async function checkAtLast(scene: Scene): Promise<void> {
  const store = await scene.open();
  const runs = await listRunIds(store);
  const { runs: published } = await readPublication(store);
  for (const run of runs.filter((id) => !published.has(id))) await publishRun(store, run, scene.signing);
  if (runs.length > 0) assert.deepEqual(problemsOf(await firstAudit(scene.folder)), []);

  const rebuilt = await cloneOf(store);
  await dropEmpty(rebuilt);
  assert.deepEqual((await repairStore(rebuilt)).damage, []);
  for (const run of runs) assert.deepEqual(await summariseRun(rebuilt, run), await summariseRun(store, run));
}

/** Kills the real command until `kills` of them have fallen inside the work. It throws at the first fault. */
export async function killDuring(work: Work, kills: number, { seed, sabotage }: KillOptions): Promise<Tally> {
  const random = seededRandom(`${seed} ${work}`);
  const tally: Tally = { inside: 0, late: 0, escaped: 0 };
  // How long the work takes depends on the machine, so it is learnt from the kills that miss.
  let spanMs = FIRST_SPAN_MS;
  while (tally.inside < kills) {
    const scene = new Scene(seededRandom(random.next()));
    try {
      const victim = await VICTIMS[work](scene);
      const goal = Math.min(kills, tally.inside + KILLS_A_STORE);
      for (let inRow = 0; tally.inside < goal; ) {
        const { outcome, workedMs } = await strike(scene, victim, random.next() * spanMs);
        tally[outcome]++;
        assert.ok(tally.late + tally.escaped < 20 + 3 * kills, `the kills keep missing the work of ${work}`);
        spanMs = outcome === 'inside' ? spanMs * 1.05 : Math.max(spanMs / 2, Math.min(spanMs, workedMs) * 0.9);
        await sabotage?.(scene);
        assert.deepEqual((await verifyStore(await scene.open())).damage, []);
        const isDone = outcome !== 'inside' && !victim.alwaysHasWork;
        if (isDone || (outcome === 'inside' && (++inRow % IN_A_ROW === 0 || tally.inside === goal)))
          await victim.settle();
      }
      await checkAtLast(scene);
    } finally {
      for (const cleanUp of scene.cleanUps) await cleanUp();
      rmSync(scene.root, { recursive: true, force: true });
    }
  }
  return tally;
}
