import { loadConnections } from '../run/connections.js';
import { type FilledSlot, readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { type CompareOptions, type Comparison, compareSides } from './comparison.js';
import { resolveSides } from './resolve.js';
import { readSide, type SideRef } from './side.js';
import { readTexts } from './signals/read-texts.js';
import type { ReadSide } from './signals/signals.js';

export async function loadSide(store: Store, ref: SideRef, slots: AsyncIterable<FilledSlot>): Promise<ReadSide> {
  const side = await readSide(store, ref, slots);
  return { ...side, texts: await readTexts(store, side) };
}

/** Compares two runs as they stand. Each is a run's id or a baseline's name, with `:MODEL` where it has several. */
export async function compareRuns(
  store: Store,
  baseline: string,
  candidate: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const [before, after] = await resolveSides(store, baseline, candidate);
  const load = async (ref: SideRef): Promise<ReadSide> => {
    const connection = (await loadConnections(store, ref.run)).models[ref.model.id];
    return loadSide(store, { ...ref, connection }, readSlots(store, ref.run));
  };
  return compareSides(await load(before), await load(after), options);
}
