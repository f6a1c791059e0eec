import { NO_USAGE, NOT_SERVED, type Outcome, type ReasoningKind, type Served, type Usage } from '../records/draw.js';
import { type Framing, forEachEvent, headOf } from './events.js';
import { errorIn, excerpt, failure, reportedFailure } from './failures.js';
import { type Fields, textOf } from './fields.js';
import type { Reading } from './protocol.js';

const LONGEST_NAME = 300;

/** What a provider's stop reason means. */
export type Ending = 'finished' | 'refused' | 'repetition' | 'truncated' | 'context_overflow' | 'failed';

/** How one protocol's events are read. */
export interface Dialect {
  /** By stop reason, in lower case. A reason that is not here is an error, never a finished answer. */
  endings: Readonly<Record<string, Ending>>;
  take(event: Fields, transcript: Transcript): void;
}

/** What the events of one response have said so far. */
export class Transcript {
  answer = '';
  reasoning = '';
  reasoningKind: ReasoningKind = 'absent';
  stop: string | null = null;
  /** The model declined in a field of its own, whatever its stop reason. */
  refused = false;
  error: Fields | null = null;
  usage: Usage = NO_USAGE;
  readonly served: Served = { ...NOT_SERVED };

  addAnswer(text: unknown): void {
    if (typeof text === 'string') this.answer += text;
  }

  addRefusal(text: unknown): void {
    if (textOf(text)) this.refused = true;
    this.addAnswer(text);
  }

  addReasoning(text: unknown, kind: 'full' | 'summary'): void {
    if (!textOf(text)) return;
    this.reasoning += text;
    if (this.reasoningKind !== 'full') this.reasoningKind = kind;
  }

  /** Between parts that are paragraphs of their own. */
  breakReasoning(): void {
    if (this.reasoning !== '') this.reasoning += '\n\n';
  }

  noteHiddenReasoning(): void {
    if (this.reasoningKind === 'absent') this.reasoningKind = 'encrypted';
  }

  /** Counts are running totals, so the latest stands, unless it is a 0 that a server sent in place of no count. */
  noteUsage(input: number | null, output: number | null, reasoning: number | null): void {
    const known = this.usage;
    this.usage = {
      input: input || (known.input ?? input),
      output: output || (known.output ?? output),
      reasoning: reasoning || (known.reasoning ?? reasoning),
    };
  }

  noteServed(fact: keyof Served, value: unknown): void {
    this.served[fact] = textOf(value)?.slice(0, LONGEST_NAME) ?? this.served[fact];
  }
}

export function readEvents(httpStatus: number, wire: Buffer, dialect: Dialect): Reading {
  const head = headOf(wire);
  const transcript = new Transcript();
  const succeeded = httpStatus >= 200 && httpStatus < 300;
  let events = 0;
  const framing = forEachEvent(wire, (event, name) => {
    events++;
    transcript.error ??= errorIn(event, name) ?? (!succeeded && textOf(event.message ?? event.detail) ? event : null);
    if (succeeded) dialect.take(event, transcript);
  });
  if (transcript.usage.reasoning) transcript.noteHiddenReasoning();

  let outcome: Outcome;
  if (transcript.error || !succeeded) {
    outcome = reportedFailure(httpStatus, transcript.error ?? { message: wire.toString().trim() });
  } else if (events === 0 && !/^\s*(:|data:|event:|\{|$)/.test(head)) {
    outcome = failure('bad_response', `The response is not from a model's API: ${head.slice(0, 200)}`);
  } else {
    outcome = outcomeOf(transcript, framing, dialect);
  }
  const { answer, reasoning, reasoningKind, stop, usage, served } = transcript;
  return { outcome, answer, reasoning: reasoning || null, reasoningKind, stop: stop && excerpt(stop), usage, served };
}

export function outcomeOf(
  { stop, refused, usage }: Transcript,
  framing: Framing,
  { endings }: Pick<Dialect, 'endings'>,
): Outcome {
  if (framing === 'damaged') return failure('bad_response', 'The response holds an event that is not valid JSON.');
  if (stop === null) return failure('incomplete_stream', 'The response ended before the model gave a stop reason.');
  const word = stop.toLowerCase();
  const ending = Object.hasOwn(endings, word) ? endings[word] : undefined;
  switch (ending) {
    case 'finished':
      // The event that was lost may be the count that shows this "stop" to be a cut-off.
      if (framing === 'cut' && usage.output === null) {
        return failure('incomplete_stream', 'The response broke off inside an event, before its token count.');
      }
      return { status: 'valid', reason: refused ? 'refused' : null };
    case 'refused':
    case 'repetition':
      return { status: 'valid', reason: ending };
    case 'truncated':
    case 'context_overflow':
      return { status: 'invalid', reason: ending };
    case 'failed':
      return failure('server_error', `The provider gave up on the answer, with the stop reason "${stop}".`);
    case undefined:
      return failure('unknown_stop', `The stop reason "${stop}" does not say whether the answer is complete.`);
  }
}
