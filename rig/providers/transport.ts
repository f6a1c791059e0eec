import { pipeline, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { codeOf } from '../records/errors.js';
import { connect, type OpenResponse, type ResponseHeaders } from './connect.js';
import type { FailureReason } from './failures.js';
import type { WireRequest } from './protocol.js';
import { ResponseSpool } from './response-spool.js';
import type { StreamMeter } from './stream-meter.js';

export interface Limits {
  bytes: number;
  /** Without progress. Keep-alives are not progress. */
  silenceMs: number;
  /** For the whole request. It replaces the limit on silence. */
  timeoutMs?: number | undefined;
  /** Whether a request that has had nothing yet may only be waiting its turn. The silence then starts again. */
  mayBeQueued?: (() => boolean) | undefined;
}

export interface Failure {
  reason: FailureReason | `batch_${string}`;
  message: string;
}

/** A body that broke off is still received: its own bytes say whether the answer was complete. */
export type Received<Body = Buffer> = {
  headers: ResponseHeaders;
  firstByteMs: number | null;
  /** No connection was made, so the endpoint never saw the request. */
  unsent: boolean;
  /** Set when one of our time limits ended it. */
  timedOut: Failure | null;
} & ({ status: number; body: Body } | { status: number | null; body: null; failure: Failure });

/** How long a server may hold the connection open after its last event. */
const LINGER_MS = 3000;
const NO_CONNECTION = /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|E(HOST|NET)UNREACH|CONNECT_TIMEOUT|CERT|EPROTO|SIGNATURE/;

/** One POST. It throws only when `signal` aborts. The caller must read the body, which frees its room on disk. */
export async function post(
  request: WireRequest,
  limits: Limits,
  meter: StreamMeter,
  signal?: AbortSignal,
): Promise<Received<ResponseSpool>> {
  signal?.throwIfAborted();
  const started = performance.now();
  const controller = new AbortController();
  const hangUp = (): void => controller.abort();
  signal?.addEventListener('abort', hangUp);
  const onSilence = (): unknown => (meter.events === 0 && limits.mayBeQueued?.() ? timer.refresh() : hangUp());
  let timer: NodeJS.Timeout =
    limits.timeoutMs === undefined ? setTimeout(onSilence, limits.silenceMs) : setTimeout(hangUp, limits.timeoutMs);

  const spool = new ResponseSpool();
  let size = 0;
  let firstByteMs: number | null = null;
  let response: OpenResponse | undefined;
  let cause: unknown;
  try {
    response = await connect(request, controller.signal);
    const body = await decoded(response);
    body.on('data', (chunk: Buffer) => {
      firstByteMs ??= Math.round(performance.now() - started);
      size += chunk.length;
      if (size > limits.bytes) return void body.destroy();
      spool.add(chunk);
      // Keep-alive comments after the last event must not hold the answer back.
      if (meter.ended) return;
      if (meter.take(chunk) && limits.timeoutMs === undefined) timer.refresh();
      if (!meter.ended) return;
      clearTimeout(timer);
      timer = setTimeout(hangUp, LINGER_MS);
    });
    await finished(body);
  } catch (error) {
    cause = error ?? 'closed';
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', hangUp);
  }
  if (cause && signal?.aborted) {
    spool.discard();
    signal.throwIfAborted();
  }

  const timedOut = controller.signal.aborted && !meter.ended ? tooSlow(limits) : null;
  const facts = { headers: response?.headers ?? {}, firstByteMs, unsent: false, timedOut };
  if (!response) {
    const unsent = !timedOut && neverConnected(cause);
    return { ...facts, unsent, status: null, body: null, failure: timedOut ?? unreachable(cause) };
  }
  const { status } = response;
  const failure = size > limits.bytes ? tooLarge(limits) : meter.empty && status < 300 ? timedOut : null;
  if (!failure) return { ...facts, status, body: spool };
  spool.discard();
  return { ...facts, status, body: null, failure };
}

/** No compression is asked for, but some gateways apply it anyway. */
export async function decoded({ headers, body }: OpenResponse): Promise<Readable> {
  const encoding = String(headers['content-encoding']).toLowerCase();
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return body;
  const zlib = await import('node:zlib');
  return pipeline(body, encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip(), () => {});
}

function tooSlow({ silenceMs, timeoutMs }: Limits): Failure {
  const message =
    timeoutMs === undefined
      ? `The answer made no progress for ${silenceMs / 1000} s.`
      : `The answer was not finished within the timeout of ${timeoutMs / 1000} s.`;
  return { reason: 'timeout', message };
}

function tooLarge({ bytes }: Limits): Failure {
  return { reason: 'response_too_large', message: `The response passed the limit of ${bytes / 2 ** 20} MiB.` };
}

/** False when in doubt: a connection that broke may have delivered the request first. */
export function neverConnected(error: unknown): boolean {
  const code = codeOf(error) ?? '';
  // A host also becomes unreachable when the network goes while its answer is awaited.
  const wasLost = code.endsWith('UNREACH') && ['read', 'write'].includes(Object(error).syscall);
  return NO_CONNECTION.test(code) && !wasLost;
}

/** Only the error's code is kept: its message names the host, which may be private, and draws are published. */
export function unreachable(error: unknown): Failure {
  const code = codeOf(error) ?? 'no code';
  if (code === 'ENOTFOUND') return { reason: 'unknown_host', message: "The endpoint's host name does not resolve." };
  if (/CERT|SSL|TLS|EPROTO|SIGNATURE/.test(code)) return { reason: 'tls', message: `TLS failed (${code}).` };
  if (code === 'ECONNREFUSED') return { reason: 'connection', message: `The connection was refused (${code}).` };
  return { reason: 'connection', message: `The connection failed before a response began (${code}).` };
}
