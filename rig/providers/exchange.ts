import { NO_USAGE, NOT_SERVED } from '../records/draw.js';
import type { Settings } from '../records/plan.js';
import { adviceFor } from './advice.js';
import { failure } from './failures.js';
import type { Endpoint, Exchange, Reading } from './protocol.js';
import { tokenLimit } from './read.js';
import { READERS } from './readers.js';
import { redact, redactText, sentSecrets } from './secrets.js';
import { redactAcrossDeltas } from './split-secrets.js';
import { type Failure, post } from './transport.js';

const MIB = 2 ** 20;
const SILENCE_MS = 30 * 60_000;
const SHORTEST_ECHO = 4;

export interface ExchangeOptions {
  /** From `knownSecrets`. */
  secrets: readonly string[];
  signal?: AbortSignal | undefined;
  silenceMs?: number;
  /** The version of reading that the run is held to. The newest by default. */
  reading?: string;
}

type Kept = Pick<Exchange, 'wire' | 'reading' | 'redacted'>;

/** A streamed token costs 100 to 400 bytes of framing. This allows 1 KiB for each, from 64 MiB up to 256 MiB. */
function responseLimit(settings: Settings): number {
  return Math.min(Math.max(Math.ceil(tokenLimit(settings) / 1024), 64), 256) * MIB;
}

/** One attempt. A failure is a result; it throws only when `signal` aborts. */
export async function exchange(
  endpoint: Endpoint,
  prompt: string,
  settings: Settings,
  { secrets, signal, silenceMs = SILENCE_MS, reading = READERS.newest }: ExchangeOptions,
): Promise<Exchange> {
  const reader = await READERS.load(reading);
  const request = reader.request(endpoint, prompt, settings);
  const started = performance.now();
  const received = await post(request, { bytes: responseLimit(settings), silenceMs }, signal);
  const totalMs = Math.round(performance.now() - started);

  const kept = received.body
    ? withoutSecrets(received.body, endpoint, secrets, (wire) =>
        reader.read(endpoint.provider, received.status, wire, settings),
      )
    : nothingKept(received.failure);
  const { outcome } = kept.reading;
  const advice = outcome.status === 'error' ? adviceFor(outcome.reason, endpoint, received.headers, kept.wire) : null;
  const sent = redact(Buffer.from(request.body), secrets);
  return {
    ...kept,
    request: sent.bytes,
    httpStatus: received.status,
    redacted: kept.redacted || sent.redacted,
    firstByteMs: received.firstByteMs,
    totalMs,
    advice: advice && { ...advice, fix: redactText(advice.fix, secrets) },
  };
}

/** The wire is cleaned and then read, never the other way round, so the answer follows from what is stored. */
function withoutSecrets(
  body: Buffer,
  endpoint: Endpoint,
  secrets: readonly string[],
  read: (wire: Buffer) => Reading,
): Kept {
  let wire = redact(body, secrets).bytes;
  let reading = read(wire);
  // A response that failed may hold deltas that were never read.
  if (holdsSecret(reading, secrets) || reading.outcome.status === 'error') {
    wire = redactAcrossDeltas(wire, secrets);
    reading = read(wire);
  }
  if (holdsSecret(reading, secrets)) {
    const message = 'The response held a known secret that could not be removed, so it was not kept.';
    return { ...nothingKept({ reason: 'secret_in_response', message }), redacted: true };
  }
  if (reading.outcome.status === 'error' && reading.answer === '' && reading.reasoning === null) {
    // With no answer to damage, even a key too short to be told from a word can go.
    const echoes = sentSecrets(endpoint).filter((secret) => secret.length >= SHORTEST_ECHO);
    wire = redact(wire, echoes).bytes;
    reading = read(wire);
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
    reading: { ...silence, reasoningKind: 'absent', outcome: failure(reason, message) },
    redacted: false,
  };
}
