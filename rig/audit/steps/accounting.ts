import { KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { IMPORT_PROVIDER, slotAt, slotCount } from '../../records/plan.js';
import { counted } from '../../report/wording.js';
import { byPrecedence, type FilledSlot } from '../../store/slots.js';
import { snapshotEntries } from '../../store/snapshots.js';
import type { Ledger } from '../ledger.js';
import { forEachSlot, type Subject } from './subject.js';

const SLOTS_NAMED = 5;

/** Step 3: every slot of the plan holds the draw and the score that the rules choose, and none was ever taken out. */
export async function auditAccounting(subject: Subject, ledger: Ledger): Promise<void> {
  const { run, plan, published } = subject;
  auditPlan(subject, ledger);
  if (published.snapshots.length === 0) {
    const planned = counted(slotCount(plan), 'draw');
    return ledger.doubt(run, `Its plan of ${planned} was published on ${published.announcedAt}, and no result since.`);
  }
  if (!published.announcedAt) ledger.tally('Runs whose plan was not published ahead of their results');
  await auditFilledSlots(subject, ledger);
  await auditHistory(subject, ledger);
  await forEachSlot(subject, ledger, async (slot) => {
    ledger.examined++;
    auditDraws(subject, slot, ledger);
    await auditScores(subject, slot, ledger);
  });
}

function auditPlan({ run, plan }: Subject, ledger: Ledger): void {
  const repeats = (items: { id: string }[]): boolean => new Set(items.map(({ id }) => id)).size < items.length;
  if (repeats(plan.tasks) || repeats(plan.models)) ledger.fail(run, 'Its plan gives two tasks or two models one id.');
  if (plan.tasks.some(({ kind }) => kind !== plan.kind)) ledger.fail(run, 'Its plan holds a task of another kind.');
  if (plan.origin === 'measured' && plan.models.some(({ provider }) => provider === IMPORT_PROVIDER)) {
    ledger.fail(run, 'Its plan calls imported answers measured.');
  }
}

/** A correction may add draws and scores. It may not swap a published draw for a better one. */
async function auditHistory({ store, run, published }: Subject, ledger: Ledger): Promise<void> {
  let earlier: { id: Hash | null; held: Set<Hash> } = { id: null, held: new Set() };
  for (const { snapshot: id } of published.snapshots) {
    const snapshot = await store.getRecord(id, 'run');
    if (snapshot.plan !== run) ledger.fail(id, `This snapshot is published as run ${run}, but is of ${snapshot.plan}.`);
    if (snapshot.previous !== earlier.id) ledger.fail(id, 'This snapshot does not name the one that it replaces.');

    const held = new Set(snapshot.findings);
    for await (const { draw, superseded } of snapshotEntries(store, snapshot)) {
      for (const record of [draw, ...superseded]) held.add(record);
    }
    for (const record of earlier.held) {
      if (!held.has(record)) ledger.fail(record, `It was published in snapshot ${earlier.id}, and dropped from ${id}.`);
    }
    earlier = { id, held };
  }
}

async function auditFilledSlots({ store, run, plan, published, snapshot }: Subject, ledger: Ledger): Promise<void> {
  const planned = slotCount(plan);
  const filled = new Uint8Array(planned);
  let last = -1;
  for await (const { slot, draw } of snapshot ? snapshotEntries(store, snapshot) : []) {
    if (slot <= last || slot >= planned) throw misplaced(draw, slot);
    filled[slot] = 1;
    last = slot;
  }
  const empty = [...filled.keys()].filter((slot) => !filled[slot]);
  const declared = published.snapshots.at(-1)?.undrawn ?? 0;
  const named = empty.slice(0, SLOTS_NAMED).map((index) => {
    const { model, task } = slotAt(plan, index);
    return `slot ${index} (${model.id}, ${task.id})`;
  });
  const holes = `${empty.length} of its ${planned} planned draws${named.length > 0 ? `: ${named.join(', ')}` : ''}`;
  if (empty.length !== declared)
    ledger.fail(run, `The log declares ${declared} slots undrawn, but the run lacks ${holes}.`);
  else if (declared > 0) ledger.doubt(run, `It is published as unfinished, and lacks ${holes}.`);
}

function misplaced(draw: Hash, slot: number): KeepbenchError {
  const message = `Draw ${draw} stands in slot ${slot}, which is out of order, repeated, or not in the plan.`;
  return new KeepbenchError('corrupt', message, 'Do not trust this run.');
}

function auditDraws({ run, plan, published }: Subject, slot: FilledSlot, ledger: Ledger): void {
  const { entry } = slot;
  const { model, task } = slotAt(plan, entry.slot);
  const ids = [entry.draw, ...entry.superseded];
  const draws = [slot.draw, ...slot.superseded].map((draw, index) => ({ id: ids[index] ?? '', draw }));
  for (const { id, draw } of draws) {
    if (draw.plan !== run || draw.slot !== entry.slot || draw.model !== model.id || draw.task !== task.id) {
      ledger.fail(
        id,
        `It stands in slot ${entry.slot} of run ${run}, but was drawn for another run, slot, model or task.`,
      );
    }
    if (published.announcedAt && draw.startedAt < published.announcedAt) {
      ledger.tally("Draws that began before their run's plan was published");
    }
  }
  const [first] = draws.toSorted(byPrecedence);
  if (first && first.id !== entry.draw) ledger.fail(first.id, `This draw should count in its slot, not ${entry.draw}.`);
  if (slot.draw.status === 'error') ledger.tally('Slots that ended in an error, and enter no mean');
  if (slot.superseded.some(({ status }) => status !== 'error')) ledger.tally('Slots that were answered more than once');
}

async function auditScores({ store }: Subject, { entry, draw, score }: FilledSlot, ledger: Ledger): Promise<void> {
  if (!score) return draw.status === 'valid' ? ledger.fail(entry.draw, 'This valid draw has no score.') : undefined;
  const id = entry.score ?? '';
  if (score.draw !== entry.draw) ledger.fail(id, `It stands as the score of ${entry.draw}, but is of ${score.draw}.`);
  if (draw.status !== 'valid') ledger.fail(id, `It scores draw ${entry.draw}, which is not valid.`);
  for (const earlier of entry.earlierScores) {
    const { scoredAt } = await store.getRecord(earlier, 'score');
    if (scoredAt > score.scoredAt)
      ledger.fail(earlier, `This score is later than ${id}, and should count in its place.`);
  }
}
