import type { Omission } from '../providers/protocol.js';
import { omissionFor } from '../providers/v2/failures.js';
import { type Slot, slotAt, slotCount } from '../records/plan.js';
import { type ScoreRecord, versionsOf } from '../records/score.js';
import { listBatches, type StoredBatch } from '../store/batches.js';
import { listReservations } from '../store/reservations.js';
import { type FilledSlot, readSlots } from '../store/slots.js';
import { mayBeBilled } from './budget.js';
import type { Charges } from './budget-charges.js';
import type { Job } from './job.js';
import { type DrawToScore, toScore } from './judge.js';
import { inShard, type Shard, shardOf } from './shard.js';
import { StandingFinder } from './standing.js';

export interface OpenBatch extends StoredBatch {
  /** Its slots whose draws are not yet stored, each with what is set aside for it. */
  held: Map<number, number>;
}

export interface Backlog {
  /** Slots that are empty or hold only errors and are in no open batch, in order. */
  toDraw: number[];
  unscored: DrawToScore[];
  /** The slots that have scores, in groups that any judge would complete alike, each with one of its scores. */
  scored: Map<string, { sample: ScoreRecord; slots: number[] }>;
  standing: StandingFinder;
  /** The open batches that this shard collects: those that begin with one of its slots. */
  toCollect: OpenBatch[];
  /** Slots of this shard in a batch that another collects. */
  elsewhere: number;
  /** The provider's names for all of the run's batches. */
  batchIds: Set<string>;
  /** What each shard has cost so far, at most. Shard N is first. */
  spentByShard: number[];
  /** The shard's requests that were in flight when their process ended, and the most that they cost. */
  lost: { requests: number; cost: number };
  /** The models that have answered. */
  answered: Set<string>;
  /** By model, what its endpoint has turned down. */
  refused: Map<string, Set<Omission>>;
}

function noteScore({ unscored, scored }: Backlog, { entry, draw, score }: FilledSlot): void {
  if (!score) return void unscored.push(toScore(entry.draw, draw));
  const states = Object.entries(score.measures).map(([name, { state }]) => [name, state]);
  const key = JSON.stringify([versionsOf(score), states]);
  if (!scored.get(key)?.slots.push(entry.slot)) scored.set(key, { sample: score, slots: [entry.slot] });
}

/** The draws with no score, and those whose score the judge would complete. Only the latter are read again. */
export async function drawsToScore({ store, run, judge }: Job, { unscored, scored }: Backlog): Promise<DrawToScore[]> {
  const lacking = new Set(
    [...scored.values()].flatMap(({ sample, slots }) => (judge.wouldComplete(sample) ? slots : [])),
  );
  if (lacking.size === 0) return unscored;
  const draws = [...unscored];
  for await (const { entry, draw } of readSlots(store, run, (slot) => lacking.has(slot))) {
    if (draw.status === 'valid') draws.push(toScore(entry.draw, draw, entry.score));
  }
  return draws;
}

/** What is left to do in one shard of a run. */
export async function findBacklog(
  { store, run, plan }: Omit<Job, 'judge'>,
  shard: Shard,
  charges: Charges,
): Promise<Backlog> {
  const planned = (slot: number): boolean => slot < slotCount(plan);
  const mine = (slot: number): boolean => planned(slot) && inShard(plan, slot, shard);
  // These are listed before the draws, so that a request which another shard finishes meanwhile is in one or both.
  const reserved = (await listReservations(store, run)).filter(({ slot }) => planned(slot));
  const batches = await listBatches(store, run);
  const open = batches.filter(({ end }) => !end);

  const taken = new Uint8Array(slotCount(plan));
  const unanswered = new Map(reserved.map(({ slot, startedAt }) => [`${slot} ${startedAt}`, slot]));
  const uncollected = new Set(open.flatMap(({ slots, startedAt }) => slots.map((slot) => `${slot} ${startedAt}`)));
  const backlog: Backlog = {
    toDraw: [],
    unscored: [],
    scored: new Map(),
    standing: new StandingFinder(),
    toCollect: [],
    elsewhere: 0,
    batchIds: new Set(batches.flatMap(({ id }) => id ?? [])),
    spentByShard: Array.from({ length: shard.count }, () => 0),
    lost: { requests: 0, cost: 0 },
    answered: new Set(),
    refused: new Map(plan.models.map(({ id }) => [id, new Set()])),
  };
  const spend = ({ index }: Slot, cost: number): number => {
    const at = shardOf(plan, index, shard.count);
    backlog.spentByShard[at] = (backlog.spentByShard[at] ?? 0) + cost;
    return cost;
  };

  for await (const filled of readSlots(store, run, planned)) {
    const { entry, draw, superseded } = filled;
    backlog.standing.add(filled);
    const slot = slotAt(plan, entry.slot);
    if (draw.status !== 'error') {
      taken[slot.index] = 1;
      backlog.answered.add(slot.model.id);
    }
    if (mine(slot.index) && draw.status === 'valid') noteScore(backlog, filled);
    for (const attempt of [draw, ...superseded].flatMap((paid) => paid.attempts)) {
      spend(slot, charges.of(slot, attempt));
      if (attempt.batch) uncollected.delete(`${slot.index} ${attempt.startedAt}`);
      else if (mayBeBilled(attempt)) unanswered.delete(`${slot.index} ${attempt.startedAt}`);
      const omission = omissionFor(attempt.failure?.reason ?? '');
      if (omission) backlog.refused.get(slot.model.id)?.add(omission);
    }
  }

  for (const slot of [...unanswered.values()].map((index) => slotAt(plan, index))) {
    const cost = spend(slot, charges.atWorst(slot, false));
    if (mine(slot.index)) backlog.lost = { requests: backlog.lost.requests + 1, cost: backlog.lost.cost + cost };
  }
  for (const batch of open) {
    const waiting = batch.slots.filter((slot) => uncollected.has(`${slot} ${batch.startedAt}`));
    const held = new Map<number, number>();
    for (const slot of waiting.filter(planned).map((index) => slotAt(plan, index))) {
      taken[slot.index] = 1;
      held.set(slot.index, spend(slot, charges.atWorst(slot, true)));
    }
    if (mine(batch.slots[0] ?? 0)) backlog.toCollect.push({ ...batch, held });
    else backlog.elsewhere += waiting.filter(mine).length;
  }
  if (plan.origin === 'imported') return backlog;
  for (let slot = 0; slot < taken.length; slot++) if (!taken[slot] && mine(slot)) backlog.toDraw.push(slot);
  return backlog;
}
