import pMap from 'p-map';
import type { Hash } from '../../records/hash.js';
import { groupBy } from '../../stats/group-by.js';
import { runKeys } from '../runs.js';
import { READS_AT_ONCE } from '../slots.js';
import type { Store } from '../store.js';
import type { Strays } from './census.js';
import { shortfallOf } from './counts.js';
import type { Stray } from './stray.js';
import { type Identified, type Ruling, type RunCase, recordAt, ruleOnSlot, type SlotStrays } from './stray-slots.js';

/** What the log says of a run. */
export interface Logged {
  enteredAt: string;
  /** Oldest first. */
  snapshots: Hash[];
}

export interface MissingPointer {
  run: Hash;
  key: string;
  /** False where a crash may have come before the pointer was written. */
  isLost: boolean;
}

export interface LeftRecord {
  id: Hash;
  why: string;
}

type Placed = Stray & { id: Hash; run: Hash; slot: number };

/** Gives each stray its run, and a score its slot. */
async function place(store: Store, { records }: Strays, left: LeftRecord[]): Promise<Placed[]> {
  const drawAt = async (id: Hash): Promise<{ run: Hash; slot: number } | null> => {
    const stray = records.get(id);
    if (stray?.type === 'draw') return { run: stray.run, slot: stray.slot };
    const record = (await recordAt(store, id))?.record;
    return record?.type === 'draw' ? { run: record.plan, slot: record.slot } : null;
  };
  const placeOne = async ([id, stray]: [Hash, Stray]): Promise<Placed[]> => {
    if (stray.type === 'checkpoint') return [];
    if (stray.type !== 'score' && stray.type !== 'rating') return [{ slot: 0, run: id, ...stray, id }];
    const draw = await drawAt(stray.draw);
    if (draw && (stray.type === 'score' || stray.run === draw.run)) return [{ ...stray, ...draw, id }];
    left.push({ id, why: `It is a ${stray.type} of draw ${stray.draw}, whose record is lost.` });
    return [];
  };
  return (await pMap(records, placeOne, { concurrency: READS_AT_ONCE })).flat();
}

/** One blob that reads as a plan is not enough, since it could be an answer whose draw was never stored. */
async function isRun(store: Store, run: Hash, own: Placed[], { traces }: Strays): Promise<boolean> {
  if (traces.planned.has(run) || (await store.backend.has(runKeys.plan(run)))) return true;
  for await (const _ of store.backend.list(`runs/${run}/`)) return true;
  const types = new Set(own.map(({ type }) => type));
  return types.has('draw') && (types.has('score') || types.has('run'));
}

function ruleOnRest(stray: Placed, logged: Logged | undefined, hasLosses: boolean): Ruling[] {
  const { id, run } = stray;
  switch (stray.type) {
    case 'finding':
      return [{ key: runKeys.findings(run) + id, weight: 'needed' }];
    case 'rating':
      return [{ key: runKeys.ratings(run) + id, weight: 'needed' }];
    case 'run':
      if (logged?.snapshots.includes(id)) return [{ key: runKeys.snapshots(run) + id, weight: 'proven' }];
      // It may list the record that was written off.
      return hasLosses ? [] : [{ key: runKeys.snapshots(run) + id, weight: 'spare' }];
    case 'retirement':
      if (!logged || stray.at <= logged.enteredAt) return [{ key: runKeys.retirements(run) + id, weight: 'needed' }];
      return [{ id, left: 'It retires a published run, or brings it back, and was never signed.' }];
    default:
      return [];
  }
}

async function ruleOnSlots(of: RunCase, own: Placed[]): Promise<Ruling[]> {
  const slots = groupBy(
    own.filter(({ type }) => type === 'draw' || type === 'score'),
    ({ slot }) => String(slot),
  );
  const rule = ([slot, strays]: [string, Placed[]]): Promise<Ruling[]> =>
    ruleOnSlot(of, Number(slot), {
      draws: strays.filter(({ type }) => type === 'draw') as Identified<'draw'>[],
      scores: strays.filter(({ type }) => type === 'score') as SlotStrays['scores'],
    });
  return (await pMap(slots, rule, { concurrency: READS_AT_ONCE })).flat();
}

/** The pointers that the strays of runs should have. Each run's own comes after the rest of its. It writes nothing. */
export async function missingPointers(
  store: Store,
  strays: Strays,
  published: ReadonlyMap<Hash, Logged> = new Map(),
): Promise<{ missing: MissingPointer[]; left: LeftRecord[] }> {
  const { traces, named, records } = strays;
  const missing: MissingPointer[] = [];
  const left: LeftRecord[] = [];
  for (const [run, own] of groupBy(await place(store, strays, left), (stray) => stray.run)) {
    if (traces.copying.has(run)) continue;
    const plan = (await recordAt(store, run))?.record;
    if (plan?.type !== 'plan' || !(published.has(run) || (await isRun(store, run, own, strays)))) {
      for (const { id } of own)
        left.push({ id, why: `Nothing shows that this store had run ${run}, or its plan is lost.` });
      continue;
    }
    const logged = published.get(run);
    const standing = (await recordAt(store, logged?.snapshots.at(-1) ?? ''))?.record;
    const frozenAt = standing?.type === 'run' ? standing.takenAt : '';
    const hasLosses = traces.writtenOff.some((loss) => loss.run === run);
    const rulings = [
      ...(await ruleOnSlots({ store, run, plan, named, frozenAt }, own)),
      ...own.flatMap((stray) => ruleOnRest(stray, logged, hasLosses)),
    ];
    if (records.has(run)) rulings.push({ key: runKeys.plan(run), weight: own.length > 1 ? 'proven' : 'needed' });

    const isShort = ((await shortfallOf(store, run)) ?? 0) > 0;
    for (const ruling of rulings) {
      if ('left' in ruling) left.push({ id: ruling.id, why: ruling.left });
      else {
        const { key, weight } = ruling;
        const mayBeCrash = weight === 'spare' || (weight === 'needed' && traces.unsettled.has(run));
        missing.push({ run, key, isLost: isShort || !mayBeCrash });
      }
    }
  }
  // A process that is at work may have written some since the listing.
  const isThere = await pMap(missing, ({ key }) => store.backend.has(key), { concurrency: READS_AT_ONCE });
  return { missing: missing.filter((_, index) => !isThere[index]), left };
}
