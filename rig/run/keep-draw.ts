import type { AgentResult } from '../kinds/kind.js';
import { redact, redactText } from '../providers/secrets.js';
import { type DrawRecord, NO_USAGE, NOT_SERVED, type Outcome } from '../records/draw.js';
import { FORMAT } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import type { Slot } from '../records/plan.js';
import { runKeys } from '../store/runs.js';
import type { IdentifiedDraw } from '../store/slots.js';
import type { Store } from '../store/store.js';
import type { Try } from './ask.js';

/** A slot of a run, and the store that its draw goes into. */
export interface Destination {
  store: Store;
  run: Hash;
  slot: Slot;
}

type Facts = Partial<Omit<DrawRecord, 'status' | 'reason'>> & Pick<DrawRecord, 'startedAt' | 'answer' | 'redacted'>;

export async function keep({ store, run, slot }: Destination, outcome: Outcome, facts: Facts): Promise<IdentifiedDraw> {
  const draw: DrawRecord = {
    type: 'draw',
    format: FORMAT,
    plan: run,
    slot: slot.index,
    model: slot.model.id,
    task: slot.task.id,
    prompt: slot.task.prompt,
    request: null,
    wire: null,
    httpStatus: null,
    reasoning: null,
    reasoningKind: 'absent',
    stop: null,
    usage: NO_USAGE,
    served: NOT_SERVED,
    attempts: [],
    files: {},
    ...facts,
    ...outcome,
  };
  const id = await store.putRecord(draw);
  await store.point(runKeys.draw(run, slot.index, id));
  return { id, draw };
}

/** Stores a model's draw. `last` gave its facts, and `earlier` are the failed tries before it. */
export async function keepAnswer(to: Destination, earlier: Try[], last: Try): Promise<IdentifiedDraw> {
  const { store } = to;
  const tries = [...earlier, last];
  const { outcome, answer, reasoning, reasoningKind, stop, usage, served } = last.exchange.reading;
  const [request, answerHash, reasoningHash] = await Promise.all([
    store.putBlob(last.exchange.request),
    store.putOutput(answer),
    reasoning === null ? null : store.putOutput(reasoning),
    ...tries.map(({ exchange }) => exchange.wire && store.putContent(exchange.wire)),
  ]);
  const { failure } = last.attempt;
  return keep(to, failure ? { status: 'error', ...failure } : outcome, {
    startedAt: (earlier[0] ?? last).attempt.startedAt,
    request,
    wire: last.attempt.wire,
    httpStatus: last.attempt.httpStatus,
    answer: answerHash,
    reasoning: reasoningHash,
    reasoningKind,
    stop,
    usage,
    served,
    attempts: tries.map(({ attempt }) => attempt),
    redacted: tries.some(({ exchange }) => exchange.redacted),
  });
}

export async function keepAgentResult(
  to: Destination,
  started: Date,
  result: AgentResult,
  secrets: readonly string[],
): Promise<IdentifiedDraw> {
  const totalMs = Math.max(0, Date.now() - started.getTime());
  const answer = redact(result.answer, secrets);
  const transcript = redact(result.transcript, secrets);
  const wire = await to.store.putOutput(transcript.bytes);
  const startedAt = started.toISOString();
  const failure =
    result.outcome.status === 'error'
      ? { reason: result.outcome.reason, message: redactText(result.outcome.message, secrets) }
      : null;
  return keep(to, failure ? { status: 'error', ...failure } : result.outcome, {
    startedAt,
    wire,
    answer: await to.store.putOutput(answer.bytes),
    attempts: [{ startedAt, httpStatus: null, wire, failure, usage: NO_USAGE, firstByteMs: null, totalMs }],
    redacted: answer.redacted || transcript.redacted,
  });
}
