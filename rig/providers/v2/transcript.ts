import type { Outcome, ReasoningKind, Usage } from '../../records/draw.js';
import { type Framing, forEachEvent, headOf, tailOf } from '../events.js';
import { errorIn, excerpt, failure } from '../failures.js';
import { countOf, type Fields } from '../fields.js';
import type { Reading } from '../protocol.js';
import { type Ending, Transcript as FirstTranscript, outcomeOf } from '../transcript.js';
import { reportedFailure } from './failures.js';

/** These show a summary of their reasoning, by whatever route they are reached. Claude 3.7 and gpt-oss show it all. */
const SUMMARISES = /(^|[/.])(claude-(?!3)|gemini-|o\d(-|$)|gpt-\d)/i;

/** How one protocol's events are read. */
export interface Dialect {
  /** By stop reason, in lower case. A reason that is not here is an error, never a finished answer. */
  endings: Readonly<Record<string, Ending>>;
  take(event: Fields, transcript: Transcript): void;
  /** What a whole stream ends with, where that is not an event. */
  terminator?: RegExp;
}

/** What the events of one response have said so far. */
export class Transcript extends FirstTranscript {
  /** The protocol's closing event has come, so the token count is final even with no stop reason. */
  closed = false;
  readonly cache: Pick<Usage, 'cachedInput' | 'cacheWrite'> = {};
  cost: number | null = null;
  /** A gateway began another answer in the middle of this one, so the text is parts of two. */
  spliced = false;
  private id: unknown;

  /** Some servers send the opening event twice, which is harmless before any text. */
  noteOpening(id: unknown): void {
    if (this.stop === null && this.id !== undefined && id !== this.id && this.length > 0) this.spliced = true;
    this.id = id;
  }

  noteCache(read: unknown, written?: unknown): void {
    const [cachedInput, cacheWrite] = [countOf(read), countOf(written)];
    if (cachedInput) this.cache.cachedInput = cachedInput;
    if (cacheWrite) this.cache.cacheWrite = cacheWrite;
  }

  /** The text so far, to tell whether an event added any. */
  get length(): number {
    return this.answer.length + this.reasoning.length;
  }
}

export function readEvents(httpStatus: number, wire: Buffer, dialect: Dialect): Reading {
  const head = headOf(wire);
  const transcript = new Transcript();
  const succeeded = httpStatus >= 200 && httpStatus < 300;
  let events = 0;
  let stopAtError: string | null = null;
  const framing = forEachEvent(wire, (event, name) => {
    events++;
    const sound = transcript.error === null;
    transcript.error ??= errorIn(event, name) ?? (!succeeded && (event.message || event.detail) ? event : null);
    if (succeeded) dialect.take(event, transcript);
    if (sound) stopAtError = transcript.stop;
  });
  if (transcript.usage.reasoning) transcript.noteHiddenReasoning();
  const isOneBody = events === 1 && /^\s*[{[]/.test(head);
  transcript.closed &&= framing === 'whole' && (isOneBody || (dialect.terminator?.test(tailOf(wire)) ?? true));

  let outcome: Outcome;
  if (transcript.error || !succeeded) {
    // An error that follows a cut-off only says so again, and asking again would pay for the same cut-off.
    const before = outcomeOf(Object.assign(new Transcript(), { stop: stopAtError }), framing, dialect);
    outcome =
      before.status === 'invalid'
        ? before
        : reportedFailure(httpStatus, transcript.error ?? { message: wire.toString().trim() });
  } else if (events === 0 && !/^\s*(:|data:|event:|\{|$)/.test(head)) {
    outcome = failure('bad_response', `The response is not from a model's API: ${head.slice(0, 200)}`);
  } else {
    outcome = endingOf(transcript, framing, dialect);
  }
  const { answer, reasoning, stop, served } = transcript;
  return {
    outcome,
    answer,
    reasoning: reasoning || null,
    reasoningKind: reasoningKindOf(transcript),
    stop: stop && excerpt(stop),
    usage: usageOf(transcript),
    served,
  };
}

/** Some servers never give a stop reason. Their final count then tells a finished answer from a cut-off. */
function endingOf(transcript: Transcript, framing: Framing, dialect: Dialect): Outcome {
  const { stop, closed, usage, length, refused, spliced } = transcript;
  if (spliced) return failure('bad_response', 'A second response began before the first had ended.');
  if (stop === null && closed && usage.output && length > 0) {
    return { status: 'valid', reason: refused ? 'refused' : null };
  }
  return outcomeOf(transcript, framing, dialect);
}

function reasoningKindOf({ reasoningKind, served }: Transcript): ReasoningKind {
  return reasoningKind === 'full' && SUMMARISES.test(served.model ?? '') ? 'summary' : reasoningKind;
}

/** A stream that broke off holds at most a running total, which says nothing of what was made after it. */
function usageOf({ stop, closed, spliced, usage: sent, cache, cost, length }: Transcript): Usage {
  // Servers that do not count send zeros, which would price the request at nothing. No prompt or text is that short.
  const usage = {
    ...sent,
    input: sent.input || null,
    output: sent.output || (sent.input && !length ? sent.output : null),
  };
  if (spliced || (stop === null && !closed)) return { ...usage, ...cache, output: null, reasoning: null };
  return { ...usage, ...cache, ...(cost === null ? {} : { cost }) };
}
