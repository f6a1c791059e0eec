import type { Hash } from '../../records/hash.js';
import { slotCount } from '../../records/plan.js';
import { typeInFolder } from '../../store/runs.js';
import type { Follower } from './follower.js';
import type { Inspector } from './inspector.js';

const SLOT_POINTER = /^runs\/([0-9a-f]{64})\/slots\/(\d+)\/([0-9a-f]{64})(?:\.([0-9a-f]{64}))?$/;
const RUN_POINTER = /^runs\/([0-9a-f]{64})\/(\w+)\/([0-9a-f]{64})$/;

/** Null for a key that is no pointer, which every reader passes over. */
export async function checkPointer(
  key: string,
  follower: Follower,
  inspector: Inspector,
): Promise<{ run: Hash; isDraw: boolean } | null> {
  const misleads = (): void => inspector.report(key, 'pointer', 'It points to a record that belongs elsewhere.');
  const [, owner, folder = '', id] = RUN_POINTER.exec(key) ?? [];
  if (owner && id) {
    const record = await follower.follow({ hash: id, type: typeInFolder(folder) }, key);
    if (record && 'plan' in record && record.plan !== owner) misleads();
    if (record?.type === 'correction' && (!record.runs.includes(owner) || record.retired === undefined)) misleads();
    const rated = record?.type === 'rating' ? await follower.record(record.draw, 'draw', key) : null;
    if (rated && rated.plan !== owner) misleads();
    return { run: owner, isDraw: false };
  }
  const [, run, slot, drawId, scoreId] = SLOT_POINTER.exec(key) ?? [];
  if (!run || !drawId) return null;
  const plan = await follower.record(run, 'plan', key);
  const draw = await follower.record(drawId, 'draw', key);
  const score = scoreId ? await follower.record(scoreId, 'score', key) : null;
  if (plan && Number(slot) >= slotCount(plan)) misleads();
  if (draw && (draw.plan !== run || draw.slot !== Number(slot))) misleads();
  if (score && score.draw !== drawId) misleads();
  return { run, isDraw: !scoreId };
}
