import { exchange, type Observed, silenceLimit } from '../providers/exchange.js';
import type { Advice, Omission } from '../providers/protocol.js';
import type { Attempt } from '../records/draw.js';
import type { Slot } from '../records/plan.js';
import { wasAccepted } from '../report/spending.js';
import { COMPRESSED_FROM } from '../store/blob-forms.js';
import { dropReservation, noteReservation } from '../store/reservations.js';
import type { Store } from '../store/store.js';
import type { Asking } from './asking.js';
import { mayBeBilled } from './budget.js';
import type { Gate } from './gate.js';
import type { Filling } from './job.js';
import { LONGEST_WAIT_MS, Patience } from './patience.js';

export interface Try {
  attempt: Attempt;
  /** Its `wire` is let go of once it is stored. The attempt keeps the hash. */
  exchange: Observed;
}

export function tryOf(startedAt: string, exchange: Observed, route: Pick<Attempt, 'batch'> = {}): Try {
  const { httpStatus, wire, reading, firstByteMs, totalMs, timedOut, unbilled } = exchange;
  const { outcome, usage } = reading;
  const failure = outcome.status === 'error' ? { reason: outcome.reason, message: timedOut ?? outcome.message } : null;
  const attempt = { startedAt, httpStatus, wire: wire?.hash ?? null, failure, usage, firstByteMs, totalMs, ...route };
  const isMarked = unbilled || (mayBeBilled(attempt) && !wasAccepted(attempt));
  return { attempt: isMarked ? { ...attempt, unbilled } : attempt, exchange };
}

/** One request, noted in the store first, so that the budget counts it even if this process is killed. */
async function send(slot: Slot, asking: Asking, without: Omission[], filling: Filling): Promise<Try | null> {
  const { job, secrets, reading, abandon, activity, timeoutMs } = filling;
  const { settings, price } = slot.model;
  const reservation = { slot: slot.index, startedAt: new Date().toISOString() };
  if (price) await noteReservation(job.store, job.run, reservation);
  const prompt = filling.promptOf(slot);
  try {
    const limits = { silenceMs: silenceLimit(settings), timeoutMs };
    const result = await activity.watch({ ...limits, address: asking.endpoint.baseUrl }, (watching) =>
      exchange(asking.endpoint, prompt, settings, {
        ...limits,
        ...watching,
        secrets,
        reading,
        without,
        signal: abandon,
      }),
    );
    const tried = tryOf(reservation.startedAt, result);
    if (price && !mayBeBilled(tried.attempt)) await dropReservation(job.store, job.run, reservation);
    return tried;
  } catch (error) {
    if (abandon.aborted) return null;
    throw error;
  }
}

/** Asks until the model answers or asking again is pointless. Empty if the run stopped before anything was sent. */
export async function ask(slot: Slot, asking: Asking, gate: Gate, filling: Filling): Promise<Try[]> {
  const { budget, charges, clock, stop, activity } = filling;
  const { health } = asking;
  const patience = new Patience(filling.retries, clock);
  const tries: Try[] = [];
  const wanted = (): boolean => !stop.aborted && !health.halt;
  while (wanted()) {
    const reserved = await budget.reserve(() => charges.atWorst(slot, false));
    if (reserved === null) break;
    const ticket = await gate.enter(stop);
    const without = [...asking.without];
    let tried: Try | null = null;
    let wait: number | null = null;
    let charged = 0;
    try {
      if (!wanted()) break;
      charged = reserved;
      tried = await send(slot, asking, without, filling);
      if (!tried) break;
      charged = charges.of(slot, tried.attempt);
      wait = waitAfter(tried, patience, gate);
    } catch (error) {
      // Earlier tries may have been paid for, so they are kept before the run ends.
      filling.fail(error);
      break;
    } finally {
      gate.leave(ticket, tried?.exchange.advice?.throttled ? wait : null, tried?.attempt.failure === null);
      budget.settle(reserved, charged);
    }
    tries.push(tried);
    if (asking.goWithout(tried.attempt.failure?.reason, without)) continue;
    if (wait === null) {
      if (patience.outlasted) health.stop(slot.model.id, tried.attempt.failure?.message, tried.exchange.advice);
      break;
    }
    tries[tries.length - 1] = await withWireStored(tried, filling.job.store);
    await activity.wait(causeOf(tried.exchange.advice), wait, stop);
  }
  return tries;
}

/** A long response is not held through the attempts that follow it, unless the store cannot take it now. */
async function withWireStored(tried: Try, store: Store): Promise<Try> {
  const { wire } = tried.exchange;
  if (!wire || wire.bytes.length < COMPRESSED_FROM) return tried;
  return store.putContent(wire).then(
    () => ({ ...tried, exchange: { ...tried.exchange, wire: null } }),
    () => tried,
  );
}

function waitAfter({ attempt, exchange }: Try, patience: Patience, gate: Gate): number | null {
  const { advice, timedOut } = exchange;
  if (advice?.action !== 'retry' || (advice.retryAfterMs ?? 0) > LONGEST_WAIT_MS) return null;
  if (timedOut) return patience.afterTimeout(advice);
  const rateLimited = advice.throttled && attempt.failure?.reason !== 'overloaded' && !mayBeBilled(attempt);
  return rateLimited ? patience.afterRateLimit(advice, gate.answeredAt) : patience.afterFailure(advice);
}

const causeOf = (advice: Advice | null): string => (advice?.throttled ? 'rate limited' : 'a request failed');
