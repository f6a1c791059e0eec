// What an owner can do with their own store and key, going round `publish`.

import { appendToLog } from '../../publication/append.js';
import type { DrawRecord } from '../../records/draw.js';
import { FORMAT } from '../../records/fields.js';
import type { Hash } from '../../records/hash.js';
import type { ScoredMeasure, ScoreRecord } from '../../records/score.js';
import type { SlotEntry } from '../../records/snapshot.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { signing } from './owner.js';

/** A slot whose draw says something else. Its score follows it, unless the draw is no longer valid. */
export async function withDraw(store: Store, slot: FilledSlot, changes: Partial<DrawRecord>): Promise<SlotEntry> {
  const forged = { ...slot.draw, ...changes } as DrawRecord;
  const draw = await store.putRecord(forged);
  const score = slot.score && forged.status === 'valid' ? await store.putRecord({ ...slot.score, draw }) : null;
  return { ...slot.entry, draw, score };
}

export async function withScore(store: Store, slot: FilledSlot, changes: Partial<ScoreRecord>): Promise<SlotEntry> {
  if (!slot.score) throw new Error('The slot has no score.');
  return { ...slot.entry, score: await store.putRecord({ ...slot.score, ...changes }) };
}

export function withMeasure(
  store: Store,
  slot: FilledSlot,
  name: string,
  changes: Partial<ScoredMeasure>,
): Promise<SlotEntry> {
  const measures = slot.score?.measures ?? {};
  const changed = { ...(measures[name] as ScoredMeasure), ...changes };
  return withScore(store, slot, { measures: { ...measures, [name]: changed } });
}

export async function snapshotOf(
  store: Store,
  plan: Hash,
  entries: SlotEntry[],
  rest: { previous?: Hash; findings?: Hash[] } = {},
): Promise<Hash> {
  const pages = [await store.putRecord({ type: 'page', format: FORMAT, entries })];
  const takenAt = new Date().toISOString();
  return store.putRecord({ type: 'run', format: FORMAT, plan, takenAt, pages, findings: [], previous: null, ...rest });
}

export async function signEntries(store: Store, run: Hash, entries: SlotEntry[], findings: Hash[] = []): Promise<Hash> {
  const snapshot = await snapshotOf(store, run, entries, { findings });
  await appendToLog(store, signing, () => [{ action: 'run', run, snapshot, undrawn: 0 }]);
  return snapshot;
}
