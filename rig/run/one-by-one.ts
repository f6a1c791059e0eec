import { KeepbenchError } from '../records/errors.js';
import { type Slot, slotAt } from '../records/plan.js';
import { dropReservation } from '../store/reservations.js';
import { ask } from './ask.js';
import { mayBeBilled } from './budget.js';
import type { Filler } from './filler.js';
import type { Gate } from './gate.js';
import type { FillOptions } from './job.js';
import { keepAgentResult } from './keep-draw.js';
import { lanesOf } from './lanes.js';

async function askModel(slot: Slot, gate: Gate, filler: Filler): Promise<void> {
  const asking = filler.askingOf(slot.model);
  const tries = await ask(slot, asking, gate, filler);
  const last = tries.pop();
  if (!last) return;
  const draw = await filler.keep(slot, tries, last, true);
  if (!filler.stop.aborted) asking.health.observe(draw, last.exchange.advice, last.exchange.timedOut !== null);
  // A draw in this machine's spool does not yet answer for its reservations.
  if (filler.keeper.spooling || !slot.model.price) return;
  for (const { startedAt } of draw.attempts.filter(mayBeBilled)) {
    await dropReservation(filler.job.store, filler.job.run, { slot: slot.index, startedAt });
  }
}

async function askAgent(slot: Slot, unsandboxed: boolean, filler: Filler): Promise<void> {
  const { job, abandon, secrets } = filler;
  const { store, judge, connections } = job;
  const command = connections.models[slot.model.id]?.command;
  if (!command || !judge.kind.runAgent) {
    const message = `This store does not hold the command of ${slot.model.id}.`;
    throw new KeepbenchError('usage', message, 'Resume it where it was planned.');
  }
  const started = new Date();
  const context = { store, command, unsandboxed, signal: abandon };
  const result = await judge.kind.runAgent(slot.task, context).catch((error: unknown) => {
    if (!abandon.aborted) throw error;
  });
  if (!result || abandon.aborted) return;
  const kept = await filler.keeper.keep(slot, (to) => keepAgentResult(to, started, result, secrets));
  filler.health.get(slot.model.id)?.observe(kept.draw, null);
  filler.count(kept);
}

/** Fills slots with a request or an agent's turn each, as many at once as each endpoint allows. */
export async function drawOneByOne(filler: Filler, toDraw: number[], options: FillOptions): Promise<void> {
  const { job, stop, budget, clock } = filler;
  const { concurrency, unsandboxed = false } = options;

  async function work(queue: IterableIterator<number>, gate: Gate): Promise<void> {
    try {
      for (const index of queue) {
        if (stop.aborted || budget.exhausted) return;
        const slot = slotAt(job.plan, index);
        if (filler.health.get(slot.model.id)?.halt) continue;
        await (job.endpoints.get(slot.model.id) ? askModel(slot, gate, filler) : askAgent(slot, unsandboxed, filler));
      }
    } catch (error) {
      // The other workers still finish and keep what they are waiting for.
      filler.fail(error);
    }
  }

  await Promise.all(
    lanesOf(job, toDraw, concurrency, clock).flatMap(({ gate, slots }) => {
      const queue = slots.values();
      return Array.from({ length: gate.most }, () => work(queue, gate));
    }),
  );
}
