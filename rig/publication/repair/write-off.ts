import { protocolNamed } from '../../providers/protocols.js';
import { READERS } from '../../providers/readers.js';
import { NO_USAGE } from '../../records/draw.js';
import { type Hash, isHash } from '../../records/hash.js';
import { AGENT_PROVIDER, type PlanRecord, slotAt, slotCount } from '../../records/plan.js';
import { loadConnections } from '../../run/connections.js';
import { keep } from '../../run/keep-draw.js';
import { forEachKey } from '../../store/each-key.js';
import { recount, shortfallOf } from '../../store/recovery/counts.js';
import { recordAt } from '../../store/recovery/stray-slots.js';
import { type WrittenOff, writtenOffKey } from '../../store/recovery/traces.js';
import { runKeys } from '../../store/runs.js';
import { snapshotEntries } from '../../store/snapshots.js';
import type { Store } from '../../store/store.js';
import { pointersOfEntry } from '../pointers.js';
import { readPublication } from '../read-publication.js';

const NOTE = Buffer.from('This record was lost. If it is put back, `keepbench repair` gives it its place again.\n');

async function requestOf(store: Store, run: Hash, plan: PlanRecord, index: number): Promise<Hash | null> {
  const { model, task } = slotAt(plan, index);
  if (model.provider === AGENT_PROVIDER) return null;
  const { provider, name, profile, settings } = model;
  const baseUrl =
    (await loadConnections(store, run)).models[model.id]?.baseUrl ?? protocolNamed(provider).defaultBaseUrl;
  const endpoint = { provider, model: name, baseUrl, key: null, headers: {}, profile };
  const reader = await READERS.load(READERS.in(plan.versions));
  return store.putBlob(reader.request(endpoint, String(await store.getBlob(task.prompt)), settings, []).body);
}

/**
 * An error is drawn again, enters no mean, and stays in its slot for every reader to see, those of 0.1.0 included. It
 * follows from the plan alone, so writing it twice gives one draw.
 */
async function keepStandIn(store: Store, run: Hash, plan: PlanRecord, slot: number, lost: Hash): Promise<void> {
  const failure = {
    reason: 'lost',
    message: `The record of draw ${lost} was lost from the store before it was published.`,
  };
  const startedAt = plan.createdAt;
  const attempt = { startedAt, httpStatus: null, wire: null, failure, usage: NO_USAGE, firstByteMs: null, totalMs: 0 };
  await keep(
    { store, run, slot: slotAt(plan, slot) },
    { status: 'error', ...failure },
    {
      startedAt,
      request: await requestOf(store, run, plan, slot),
      answer: await store.putBlob(''),
      attempts: [{ ...attempt, unbilled: false }],
      redacted: false,
    },
  );
}

/** The pointers that published snapshots call for, and those snapshots' own. */
async function publishedPointers(store: Store, run: Hash): Promise<Set<string>> {
  const keys = new Set<string>();
  for (const { snapshot } of (await readPublication(store)).runs.get(run)?.snapshots ?? []) {
    keys.add(runKeys.snapshots(run) + snapshot);
    for await (const entry of snapshotEntries(store, await store.getRecord(snapshot, 'run'))) {
      for (const key of pointersOfEntry(run, entry)) keys.add(key);
    }
  }
  return keys;
}

async function removeDependents(store: Store, run: Hash, lost: Set<Hash>, published: Set<string>): Promise<void> {
  for (const id of await store.names(runKeys.snapshots(run))) {
    if (!published.has(runKeys.snapshots(run) + id)) await store.backend.remove(runKeys.snapshots(run) + id);
  }
  for (const id of (await store.names(runKeys.ratings(run))).filter(isHash)) {
    const rating = (await recordAt(store, id))?.record;
    if (rating?.type === 'rating' && lost.has(rating.draw)) await store.backend.remove(runKeys.ratings(run) + id);
  }
}

/**
 * Lets a run go on without the draws and scores whose records are gone, unless they were published. The pointers that
 * show the loss are removed last, so one that is cut short is finished by the next.
 */
export async function writeOffLostRecords(store: Store, run: Hash): Promise<WrittenOff[]> {
  const plan = await store.getRecord(run, 'plan');
  const published = await publishedPointers(store, run);
  const losses = new Map<Hash, WrittenOff>();
  const dangling: string[] = [];
  await forEachKey(store, runKeys.slots(run), async (key) => {
    const [, slot, draw, score] = /\/(\d+)\/([0-9a-f]{64})(?:\.([0-9a-f]{64}))?$/.exec(key) ?? [];
    if (!draw || published.has(key) || Number(slot) >= slotCount(plan)) return;
    if (!(await store.hasBlob(draw))) {
      if (published.has(runKeys.draw(run, Number(slot), draw))) return;
      losses.set(draw, { run, slot: Number(slot), id: draw });
    } else if (score && !(await store.hasBlob(score))) losses.set(score, { run, slot: null, id: score });
    else return;
    dangling.push(key);
  });
  if (losses.size === 0) return [];

  const wasWhole = (await shortfallOf(store, run)) === 0;
  for (const loss of losses.values()) {
    await store.backend.put(writtenOffKey(loss), NOTE);
    // An import cannot be drawn again, so its slot is left empty, and the run unfinished.
    if (loss.slot !== null && plan.origin === 'measured') await keepStandIn(store, run, plan, loss.slot, loss.id);
  }
  await removeDependents(store, run, new Set(losses.keys()), published);
  for (const key of dangling.sort().reverse()) await store.backend.remove(key);
  if (wasWhole) await recount(store, run);
  return [...losses.values()];
}
