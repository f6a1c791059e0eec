import type { Hash } from '../records/hash.js';
import { type PlanRecord, slotAt, slotCount } from '../records/plan.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { chargeFor, worstCase } from './budget.js';
import { type DrawToScore, type Judge, toScore } from './judge.js';
import { inShard, type Shard } from './shard.js';

export interface Backlog {
  /** Slots that are empty or hold only errors, in order. */
  toDraw: number[];
  toScore: DrawToScore[];
  /** What the shard's draws have cost so far, at most. */
  spent: number;
}

/** What is left to do in one shard of a run. */
export async function findBacklog(
  store: Store,
  run: Hash,
  plan: PlanRecord,
  shard: Shard,
  judge: Judge,
): Promise<Backlog> {
  const mine = (slot: number): boolean => slot < slotCount(plan) && inShard(plan, slot, shard);
  const finished = new Uint8Array(slotCount(plan));
  const backlog: Backlog = { toDraw: [], toScore: [], spent: 0 };
  const promptSizes = new Map<Hash, number>();

  for await (const { entry, draw, score, superseded } of readSlots(store, run, mine)) {
    if (draw.status !== 'error') finished[entry.slot] = 1;
    if (draw.status === 'valid' && (!score || judge.wouldComplete(score))) {
      backlog.toScore.push(toScore(entry.draw, draw, entry.score));
    }
    const { model } = slotAt(plan, entry.slot);
    if (!model.price) continue;
    const promptSize = promptSizes.get(draw.prompt) ?? (await store.getBlob(draw.prompt)).length;
    promptSizes.set(draw.prompt, promptSize);
    for (const attempt of [draw, ...superseded].flatMap((paid) => paid.attempts)) {
      backlog.spent += chargeFor(attempt, model, worstCase(model, promptSize));
    }
  }
  if (plan.origin === 'imported') return backlog;
  for (let slot = 0; slot < finished.length; slot++) if (!finished[slot] && mine(slot)) backlog.toDraw.push(slot);
  return backlog;
}
