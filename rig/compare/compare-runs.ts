import { slotAt } from '../records/plan.js';
import { summariseRun } from '../report/summary.js';
import { loadConnections } from '../run/connections.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { type CompareOptions, type Comparison, compareSides } from './comparison.js';
import { resolveSides } from './resolve.js';
import { readSide, type SideRef } from './side.js';
import { readTexts } from './signals/read-texts.js';
import type { ReadSide } from './signals/signals.js';

async function loadSide(store: Store, ref: SideRef): Promise<ReadSide> {
  const { run, plan, model } = ref;
  const connection = (await loadConnections(store, run)).models[model.id];
  const report = await summariseRun(store, run);
  const slots = readSlots(store, run, (slot) => slotAt(plan, slot).model.id === model.id);
  const side = await readSide(store, { ...ref, connection }, report, slots);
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
  return compareSides(await loadSide(store, before), await loadSide(store, after), options);
}
