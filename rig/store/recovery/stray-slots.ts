import type { Hash } from '../../records/hash.js';
import { type PlanRecord, slotAt, slotCount } from '../../records/plan.js';
import { groupBy } from '../../stats/group-by.js';
import { unlessDamaged } from '../damage.js';
import { runKeys } from '../runs.js';
import type { Store } from '../store.js';
import { asRecord, type Stray } from './stray.js';

export type Identified<Type> = Stray & { type: Type; id: Hash };

/** What to do with a stray: `left` alone, or give it a pointer. */
export type Ruling =
  | { id: Hash; left: string }
  | {
      key: string;
      /**
       * `proven`: other records show that it had the pointer. `needed`: it may have been a crash's, and results differ
       * without it. `spare`: it may have been a crash's, and it would not count anyway.
       */
      weight: 'proven' | 'needed' | 'spare';
    };

export interface SlotStrays {
  draws: Identified<'draw'>[];
  scores: (Identified<'score'> & { slot: number })[];
}

export interface RunCase {
  store: Store;
  run: Hash;
  plan: PlanRecord;
  named: ReadonlySet<Hash>;
  /** When the run was last published. What was stored earlier and is not in that snapshot had no pointer then. */
  frozenAt: string;
}

const REPLACED = 'A crash came before its pointer, and the work was done again.';

export async function recordAt(store: Store, id: Hash): Promise<ReturnType<typeof asRecord>> {
  const bytes = await unlessDamaged(() => store.findBlob(id));
  return bytes && asRecord(bytes);
}

async function holdsAnswer(store: Store, pointers: string[]): Promise<boolean> {
  for (const id of new Set(pointers.map((name) => name.slice(0, 64)))) {
    const record = (await recordAt(store, id))?.record;
    if (record?.type === 'draw' && record.status !== 'error') return true;
  }
  return false;
}

function fits(plan: PlanRecord, { slot, model, task }: Identified<'draw'>): boolean {
  return slot < slotCount(plan) && slotAt(plan, slot).model.id === model && slotAt(plan, slot).task.id === task;
}

/**
 * A crash between a draw's record and its pointer leaves an earlier draw than the one that `resume` then asked for.
 * With a pointer it would count in that one's place, so of a slot's unproven answers only the last can have one.
 */
export async function ruleOnSlot(of: RunCase, slot: number, { draws, scores }: SlotStrays): Promise<Ruling[]> {
  const { store, run, plan, named, frozenAt } = of;
  const pointers = await store.names(`${runKeys.slots(run)}${slot}/`);
  const rulings: Ruling[] = [];
  const refused = new Set<Hash>();
  let isAnswered = draws.some(({ id, failed }) => named.has(id) && !failed) || (await holdsAnswer(store, pointers));
  for (const draw of draws.toSorted((a, b) => b.at.localeCompare(a.at) || a.id.localeCompare(b.id))) {
    const { id, failed, at } = draw;
    const key = runKeys.draw(run, slot, id);
    if (!fits(plan, draw)) {
      refused.add(id);
      rulings.push({ id, left: "It does not fit its run's plan." });
    } else if (named.has(id)) rulings.push({ key, weight: 'proven' });
    else if (at < frozenAt || (isAnswered && !failed)) rulings.push({ id, left: REPLACED });
    else {
      rulings.push({ key, weight: isAnswered ? 'spare' : 'needed' });
      isAnswered ||= !failed;
    }
  }

  for (const [draw, own] of groupBy(scores, (score) => score.draw)) {
    if (refused.has(draw)) continue;
    const others = pointers.filter((name) => name.startsWith(`${draw}.`)).map((name) => name.slice(65));
    const times = own.map(({ at }) => at);
    for (const id of others) {
      const record = (await recordAt(store, id))?.record;
      if (record?.type === 'score') times.push(record.scoredAt);
    }
    for (const { id, at } of own) {
      const key = runKeys.score(run, slot, draw, id);
      if (named.has(id)) rulings.push({ key, weight: 'proven' });
      else if (at < frozenAt && times.length > 1) rulings.push({ id, left: REPLACED });
      else rulings.push({ key, weight: times.some((time) => time > at) ? 'spare' : 'needed' });
    }
  }
  return rulings;
}
