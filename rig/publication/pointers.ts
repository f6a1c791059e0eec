import type { Hash } from '../records/hash.js';
import type { SlotEntry } from '../records/snapshot.js';
import { runKeys } from '../store/runs.js';

/** The pointers that a store holds for a slot that a snapshot has frozen. */
export function pointersOfEntry(run: Hash, { slot, draw, score, superseded, earlierScores }: SlotEntry): string[] {
  const scores = score ? [...earlierScores, score] : earlierScores;
  return [
    ...[draw, ...superseded].map((id) => runKeys.draw(run, slot, id)),
    ...scores.map((id) => runKeys.score(run, slot, draw, id)),
  ];
}
