import { exchange } from '../providers/exchange.js';
import type { Advice, Endpoint, Exchange } from '../providers/protocol.js';
import type { Attempt } from '../records/draw.js';
import { sha256 } from '../records/hash.js';
import type { PlanModel } from '../records/plan.js';
import { type Budget, chargeFor, worstCase } from './budget.js';
import { type Gate, pause } from './gate.js';

export const DEFAULT_RETRIES = 4;
const FIRST_BACKOFF_MS = 400;
const LONGEST_BACKOFF_MS = 30_000;
/** An endpoint that asks for a longer wait is left for `resume`. */
export const LONGEST_WAIT_MS = 10 * 60_000;

export interface AskContext {
  endpoint: Endpoint;
  gate: Gate;
  budget: Budget;
  retries: number;
  secrets: readonly string[];
  /** The plan's version of reading. */
  reading: string;
  /** Send nothing more. */
  stop: AbortSignal;
  /** Drop what is in flight. */
  abandon: AbortSignal;
  onOverBudget(): void;
}

export interface Try {
  attempt: Attempt;
  exchange: Exchange;
}

function attemptOf(startedAt: string, { httpStatus, wire, reading, firstByteMs, totalMs }: Exchange): Attempt {
  const { outcome, usage } = reading;
  const failure = outcome.status === 'error' ? { reason: outcome.reason, message: outcome.message } : null;
  return { startedAt, httpStatus, wire: wire && sha256(wire), failure, usage, firstByteMs, totalMs };
}

function waitAfter(advice: Advice, earlierTries: number): number {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** earlierTries, LONGEST_BACKOFF_MS);
  return advice.retryAfterMs === null ? backoff * (0.5 + Math.random()) : advice.retryAfterMs + Math.random() * 100;
}

/** Asks until the model answers or asking again is pointless. Empty if the run stopped before anything was sent. */
export async function ask(model: PlanModel, prompt: string, context: AskContext): Promise<Try[]> {
  const { endpoint, gate, budget, secrets, reading, stop, abandon } = context;
  const worst = worstCase(model, Buffer.byteLength(prompt));
  const tries: Try[] = [];
  while (!stop.aborted) {
    if (!(await budget.reserve(worst.cost ?? 0))) {
      context.onOverBudget();
      break;
    }
    const ticket = await gate.enter(stop);
    const startedAt = new Date().toISOString();
    const result = stop.aborted
      ? null
      : await exchange(endpoint, prompt, model.settings, { secrets, reading, signal: abandon }).catch(
          (error: unknown) => {
            if (abandon.aborted) return null;
            gate.leave(ticket, null);
            budget.settle(worst.cost ?? 0, 0);
            throw error;
          },
        );
    const tried = result && { attempt: attemptOf(startedAt, result), exchange: result };
    const wait = result?.advice ? waitAfter(result.advice, tries.length) : 0;
    gate.leave(ticket, result?.advice?.throttled && wait <= LONGEST_WAIT_MS ? wait : null);
    budget.settle(worst.cost ?? 0, tried ? chargeFor(tried.attempt, model, worst) : 0);
    if (!tried) break;
    tries.push(tried);
    if (result.advice?.action !== 'retry' || tries.length > context.retries || wait > LONGEST_WAIT_MS) break;
    await pause(wait, stop);
  }
  return tries;
}
