import { NO_USAGE, NOT_SERVED } from '../records/draw.js';
import { KeepbenchError } from '../records/errors.js';
import type { Settings } from '../records/plan.js';
import { type StoredBlob, smallestForm } from '../store/blob-forms.js';
import { adviceFor } from './advice.js';
import { cloudOf } from './cloud/clouds.js';
import type { Authorised } from './cloud/login.js';
import { excerpt } from './failures.js';
import type { Endpoint, Exchange, Omission, Reading, WireRequest } from './protocol.js';
import { tokenLimit } from './read.js';
import { READERS, type Reader } from './readers.js';
import type { ResponseSpool } from './response-spool.js';
import { redact, redactText, sentSecrets } from './secrets.js';
import { redactAcrossDeltas } from './split-secrets.js';
import { StreamMeter } from './stream-meter.js';
import { type Failure, type Limits, post, type Received } from './transport.js';
import { editedText } from './v2/event-stream.js';

const MIB = 2 ** 20;
const MINUTE = 60_000;
const SHORTEST_ECHO = 4;
const MOST_PRIVATE_NAMES = 32;
/** Reasons for which a request is turned down before the model begins. */
const TURNED_DOWN = /^(rate_limited|quota|auth|not_found|bad_request|request_too_large|\w+_refused)$/;

export interface ExchangeOptions extends Pick<Limits, 'timeoutMs' | 'mayBeQueued'> {
  /** From `knownSecrets`. */
  secrets: readonly string[];
  signal?: AbortSignal | undefined;
  silenceMs?: number;
  /** The version of reading that the run is held to. The newest by default. */
  reading?: string;
  without?: readonly Omission[];
  /** For a caller that shows the response's progress. */
  meter?: StreamMeter;
}

/** An exchange, with what only its transport could see. */
export interface Observed<Wire = StoredBlob> extends Exchange<Wire> {
  /** The endpoint cannot have charged for it. */
  unbilled: boolean;
  /** Which of our time limits ended it. The bytes of such a response only show that it broke off. */
  timedOut: string | null;
}

/** What it takes to read a response. */
export interface Asked {
  reader: Reader;
  endpoint: Endpoint;
  settings: Settings;
  secrets: readonly string[];
  /** The request's body. */
  body: string;
}

type Kept = Pick<Exchange<Buffer>, 'wire' | 'reading' | 'redacted'>;

/** A streamed token costs 100 to 400 bytes of framing. This allows 1 KiB for each, from 64 MiB up to 256 MiB. */
function responseLimit(settings: Settings): number {
  return Math.min(Math.max(Math.ceil(tokenLimit(settings) / 1024), 64), 256) * MIB;
}

/** A model may reason in silence up to its limit. Anthropic's SDK expects that to take an hour for 128,000 tokens. */
export function silenceLimit(settings: Settings): number {
  return Math.min(Math.max(Math.ceil((60 * tokenLimit(settings)) / 128_000), 10), 60) * MINUTE;
}

/** One attempt. A failure is a result; it throws only when `signal` aborts. */
export async function exchange(
  endpoint: Endpoint,
  prompt: string,
  settings: Settings,
  options: ExchangeOptions,
): Promise<Observed> {
  const {
    secrets,
    signal,
    timeoutMs,
    mayBeQueued,
    silenceMs = silenceLimit(settings),
    meter = new StreamMeter(),
  } = options;
  const reader = await READERS.load(options.reading ?? READERS.newest);
  const request = reader.request(endpoint, prompt, settings, options.without);
  const asked = { reader, endpoint, settings, secrets, body: request.body };
  const authorised = await authorise(endpoint, request);
  if (authorised instanceof KeepbenchError) return unauthorised(asked, authorised);
  const started = performance.now();
  const limits = { bytes: responseLimit(settings), silenceMs, timeoutMs, mayBeQueued };
  const received = await post(authorised.request, limits, meter, signal);
  const totalMs = Math.round(performance.now() - started);
  const signature = /(?<=Signature=)\w+/.exec(authorised.request.headers.authorization ?? '') ?? [];
  const granted = endpoint.login ? [...endpoint.login.secrets, ...signature] : [];
  const observed = await observeSpooled({ ...asked, secrets: [...secrets, ...granted] }, received, totalMs);
  const { advice, reading } = observed;
  const mayRenew = received.status !== null && authorised.settle(reading.outcome.reason === 'auth');
  return {
    ...observed,
    advice: advice && mayRenew ? { ...advice, action: 'retry' } : advice,
    unbilled: observed.unbilled || turnedDownInside(observed, meter),
  };
}

async function authorise({ login }: Endpoint, request: WireRequest): Promise<Authorised | KeepbenchError> {
  try {
    return login ? await login.authorise(request) : { request, settle: () => false };
  } catch (error) {
    if (error instanceof KeepbenchError) return error;
    throw error;
  }
}

/** The credentials could not be renewed, so nothing was sent. */
async function unauthorised(asked: Asked, { code, message, fix }: KeepbenchError): Promise<Observed> {
  const failure: Failure = { reason: code === 'service_failed' ? 'connection' : 'auth', message };
  const nothing = { headers: {}, firstByteMs: null, timedOut: null, status: null, body: null };
  const observed = await observe(asked, { ...nothing, unsent: true, failure }, 0);
  return { ...observed, advice: observed.advice && { ...observed.advice, fix } };
}

/** Some endpoints answer 200 first, and name their rate limit in the stream. */
function turnedDownInside({ httpStatus, reading }: Exchange, meter: StreamMeter): boolean {
  const { outcome, answer, reasoningKind, usage } = reading;
  const nothingMade = answer === '' && reasoningKind === 'absent' && !usage.input && !usage.output && !usage.cost;
  if (httpStatus !== 200 || outcome.status !== 'error' || !nothingMade) return false;
  // An overload can also strike a model that has long been reasoning in silence.
  return TURNED_DOWN.test(outcome.reason) || (outcome.reason === 'overloaded' && meter.events <= 1);
}

function observeSpooled(asked: Asked, received: Received<ResponseSpool>, totalMs: number): Promise<Observed> {
  if (!received.body) return observe(asked, received, totalMs);
  return received.body.read((body, gzipped) => observe(asked, { ...received, body }, totalMs, gzipped));
}

/** What came back, cleaned, read, and in the form in which it will be stored. `gzipped` is the body as it came. */
export async function observe(asked: Asked, received: Received, totalMs: number, gzipped?: Buffer): Promise<Observed> {
  const { wire, reading, ...facts } = interpret(asked, received, totalMs);
  const stored = wire && (await smallestForm(wire, wire === received.body ? gzipped : undefined));
  const isLent = gzipped && stored?.bytes === received.body;
  return {
    ...facts,
    wire: stored && isLent ? { ...stored, bytes: Buffer.from(stored.bytes) } : stored,
    // Text that was joined a token at a time takes many times its length until it is copied.
    reading: gzipped ? structuredClone(reading) : reading,
  };
}

/** What came back, cleaned of secrets and read. */
export function interpret(asked: Asked, received: Received, totalMs: number): Observed<Buffer> {
  const { reader, endpoint, settings, secrets } = asked;
  const kept = received.body
    ? withoutSecrets(received.body, endpoint, secrets, (wire) =>
        reader.read(endpoint.provider, received.status, wire, settings, endpoint.profile),
      )
    : nothingKept(received.failure);
  const { outcome } = kept.reading;
  const advice = outcome.status === 'error' ? adviceFor(outcome, endpoint, received, kept.wire) : null;
  const sent = redact(Buffer.from(asked.body), secrets);
  return {
    ...kept,
    request: sent.bytes,
    httpStatus: received.status,
    redacted: kept.redacted || sent.redacted,
    firstByteMs: received.firstByteMs,
    totalMs,
    advice: advice && { ...advice, fix: redactText(advice.fix, secrets) },
    unbilled: received.unsent,
    timedOut: advice && (received.timedOut?.message ?? null),
  };
}

/** The wire is cleaned and then read, never the other way round, so the answer follows from what is stored. */
function withoutSecrets(
  body: Buffer,
  endpoint: Endpoint,
  secrets: readonly string[],
  read: (wire: Buffer) => Reading,
): Kept {
  const without = (bytes: Buffer, words: readonly string[]): Buffer =>
    words.length > 0 ? editedText(bytes, (text) => redact(text, words).bytes) : bytes;
  let wire = without(body, secrets);
  let reading = read(wire);
  const replaceWire = (edited: Buffer): void => {
    if (edited !== wire) [wire, reading] = [edited, read(edited)];
  };
  // A response that failed may hold deltas that were never read.
  if (holdsSecret(reading, secrets) || reading.outcome.status === 'error') {
    replaceWire(editedText(wire, (text) => redactAcrossDeltas(text, secrets)));
  }
  if (holdsSecret(reading, secrets)) {
    const message = 'The response held a known secret that could not be removed, so it was not kept.';
    return { ...nothingKept({ reason: 'secret_in_response', message }), redacted: true };
  }
  if (reading.outcome.status === 'error') {
    // With no answer to damage, even a key too short to be told from a word can go.
    const isBare = reading.answer === '' && reading.reasoning === null;
    const said = isBare ? `${reading.outcome.message} ${wire.toString('utf8', 0, 65_536)}` : reading.outcome.message;
    const names = new Set(cloudOf(endpoint.provider)?.privateNames(new URL(endpoint.baseUrl), said));
    const echoes = [...(isBare ? sentSecrets(endpoint) : []), ...[...names].slice(0, MOST_PRIVATE_NAMES)];
    const longEnough = echoes.filter((secret) => secret.length >= SHORTEST_ECHO);
    replaceWire(without(wire, longEnough));
  }
  return { wire, reading, redacted: wire !== body };
}

function holdsSecret({ answer, reasoning }: Reading, secrets: readonly string[]): boolean {
  return secrets.some((secret) => answer.includes(secret) || reasoning?.includes(secret));
}

function nothingKept({ reason, message }: Failure): Kept {
  const silence = { answer: '', reasoning: null, stop: null, usage: NO_USAGE, served: NOT_SERVED };
  return {
    wire: null,
    reading: { ...silence, reasoningKind: 'absent', outcome: { status: 'error', reason, message: excerpt(message) } },
    redacted: false,
  };
}
