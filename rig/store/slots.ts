import { pMapIterable } from 'p-map';
import type { DrawRecord } from '../records/draw.js';
import type { Hash } from '../records/hash.js';
import type { ScoreRecord } from '../records/score.js';
import type { SlotEntry } from '../records/snapshot.js';
import { runKeys } from './runs.js';
import type { Store } from './store.js';

export const READS_AT_ONCE = 16;

/** A slot with its records read. */
export interface FilledSlot {
  entry: SlotEntry;
  draw: DrawRecord;
  score: ScoreRecord | null;
  /** In the order of `entry.superseded`. */
  superseded: DrawRecord[];
}

export interface IdentifiedDraw {
  id: Hash;
  draw: DrawRecord;
}

const ascending = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/**
 * Orders a slot's draws so that the one that counts comes first: the earliest-started that is not an error, ties by
 * id. If all are errors, the latest says most about the slot.
 */
export function byPrecedence(a: IdentifiedDraw, b: IdentifiedDraw): number {
  const aFailed = a.draw.status === 'error';
  if (aFailed !== (b.draw.status === 'error')) return aFailed ? 1 : -1;
  return ascending(a.draw.startedAt, b.draw.startedAt) * (aFailed ? -1 : 1) || ascending(a.id, b.id);
}

const POINTER = /^(\d+)\/([0-9a-f]{64})(?:\.([0-9a-f]{64}))?$/;

// A large run has many pointers, so each is held as its 32 or 64 bytes rather than as the key's text.
const pack = (hex: string): string => Buffer.from(hex, 'hex').toString('latin1');
const unpack = (packed: string): string => Buffer.from(packed, 'latin1').toString('hex');

async function listPointers(store: Store, run: Hash): Promise<Map<number, string[]>> {
  const prefix = runKeys.slots(run);
  const slots = new Map<number, string[]>();
  for await (const key of store.backend.list(prefix)) {
    const [, slot, draw, score = ''] = POINTER.exec(key.slice(prefix.length)) ?? [];
    if (slot && draw) slots.set(Number(slot), (slots.get(Number(slot)) ?? []).concat(pack(draw + score)));
  }
  return slots;
}

async function fill(store: Store, slot: number, packed: string[]): Promise<FilledSlot> {
  const pointers = packed.map(unpack).map((hex) => ({ draw: hex.slice(0, 64), score: hex.slice(64) }));
  const drawIds = [...new Set(pointers.map((pointer) => pointer.draw))];
  const draws = await Promise.all(drawIds.map(async (id) => ({ id, draw: await store.getRecord(id, 'draw') })));
  const [counted, ...others] = draws.sort(byPrecedence);
  if (!counted) throw new Error(`Slot ${slot} was listed with no pointer.`);

  const scoreIds = pointers.filter(({ draw, score }) => draw === counted.id && score).map(({ score }) => score);
  const scores = await Promise.all(scoreIds.map(async (id) => ({ id, score: await store.getRecord(id, 'score') })));
  const latest = scores.sort((a, b) => ascending(a.score.scoredAt, b.score.scoredAt) || ascending(a.id, b.id)).pop();
  return {
    entry: {
      slot,
      draw: counted.id,
      score: latest?.id ?? null,
      superseded: others.map(({ id }) => id),
      earlierScores: scores.map(({ id }) => id),
    },
    draw: counted.draw,
    score: latest?.score ?? null,
    superseded: others.map(({ draw }) => draw),
  };
}

/** The run as it stands now, in slot order. Slots that were never drawn are left out. */
export async function* readSlots(
  store: Store,
  run: Hash,
  wanted: (slot: number) => boolean = () => true,
): AsyncGenerator<FilledSlot> {
  const pointers = await listPointers(store, run);
  const slots = [...pointers.keys()].filter(wanted).sort((a, b) => a - b);
  yield* pMapIterable(slots, (slot) => fill(store, slot, pointers.get(slot) ?? []), { concurrency: READS_AT_ONCE });
}

/** One slot as it stands now; null if it was never drawn. */
export async function readSlot(store: Store, run: Hash, slot: number): Promise<FilledSlot | null> {
  const names = await store.names(`${runKeys.slots(run)}${slot}/`);
  const packed = names.filter((name) => POINTER.test(`${slot}/${name}`)).map((name) => pack(name.replace('.', '')));
  return packed.length > 0 ? fill(store, slot, packed) : null;
}

/** How many slots hold a draw, without reading any. */
export async function countFilledSlots(store: Store, run: Hash): Promise<number> {
  return (await listPointers(store, run)).size;
}
