import type { Outcome } from '../records/draw.js';
import { countOf, type Fields, fieldsOf, isFields, listOf, textOf } from './fields.js';

/** The `reason` of a draw that ended in `error`. */
export type FailureReason =
  | 'auth'
  | 'quota'
  | 'rate_limited'
  | 'overloaded'
  | 'not_found'
  | 'redirected'
  | 'bad_request'
  | 'server_error'
  | 'incomplete_stream'
  | 'bad_response'
  | 'unknown_stop'
  | 'response_too_large'
  | 'secret_in_response'
  | 'connection'
  | 'unknown_host'
  | 'tls'
  | 'timeout';

const MESSAGE_LENGTH = 600;
const SEARCHED_LENGTH = 4000;

const BAD_KEY = /invalid[ _-](x-)?api[ _-]?key|api[ _]key[ _](not valid|invalid|expired)|authentication_error/i;
// Gemini words a limit per minute as "exceeded your current quota" too, so that phrase alone decides nothing.
const NO_QUOTA =
  /insufficient[ _](quota|credits|balance)|credit balance|billing_(error|hard_limit|not_active)|PerDay|API usage limits/i;
const OVERFLOW =
  /context_length_exceeded|exceed_context_size|maximum context length|prompt is too long|input token count.{0,40}exceeds|exceed(s|ed)? (the )?(available |model's |max )?context|context (size|window|length).{0,20}exceeded/i;
// The server turned down the token limit before the model began. Nothing was cut off, and the cure is a lower limit.
const LIMIT_TOO_LARGE =
  /max_(completion_)?tokens\W? (is too large|exceed)|[1-9]\d* (tokens )?(in|for) the (completion|output)|requested [1-9]\d* output tokens/i;
const FLAGGED = /moderation|flagged/i;
const RATE_LIMITED = /rate[ _]limit|RESOURCE_EXHAUSTED|too many requests/i;

export function failure(reason: FailureReason, message: string): Outcome {
  return { status: 'error', reason, message: excerpt(message) };
}

/** One short line with no control characters: the words come from the endpoint and end up in terminals. */
export function excerpt(text: string): string {
  const line = text
    .slice(0, SEARCHED_LENGTH)
    .replace(/[\s\p{Cc}\p{Cf}\p{Cs}]+/gu, ' ')
    .trim();
  const characters = [...line];
  return characters.length > MESSAGE_LENGTH ? `${characters.slice(0, MESSAGE_LENGTH).join('')}…` : line;
}

/** The error that an event or a body carries, in any provider's shape, or null. */
export function errorIn(event: Fields, eventName?: string): Fields | null {
  if (isFields(event.error) && Object.values(event.error).some(Boolean)) return event.error;
  if (textOf(event.error)) return { ...event, message: event.error };
  return eventName === 'error' || event.type === 'error' || event.object === 'error' ? event : null;
}

/** An error inside a 200 is judged by the status that it names, if it names one. */
export function reportedFailure(httpStatus: number, error: Fields): Outcome {
  const inside = httpStatus >= 200 && httpStatus < 300;
  const status = inside ? namedStatus(error) : httpStatus;
  const message = textOf(error.message) ?? textOf(error.detail) ?? textOf(error.code) ?? textOf(error.type);
  const upstream = textOf(fieldsOf(error.metadata).raw);
  const quotas = listOf(error.details).flatMap((detail) => listOf(detail.violations).map(({ quotaId }) => quotaId));
  const words = [error.code, error.type, error.status, ...quotas, message, upstream]
    .map((word) => textOf(word)?.slice(0, SEARCHED_LENGTH) ?? '')
    .join(' ');

  const reason = reasonFor(status, words);
  const mayOverflow = reason === 'bad_request' || reason === 'server_error';
  if (mayOverflow && OVERFLOW.test(words) && !LIMIT_TOO_LARGE.test(words)) {
    return { status: 'invalid', reason: 'context_overflow' };
  }
  const opening = inside ? `Error inside an HTTP ${httpStatus} response` : `HTTP ${httpStatus}`;
  return failure(reason, `${opening}: ${message ?? 'no message'}${upstream ? ` (${upstream})` : ''}`);
}

function namedStatus(error: Fields): number | null {
  const numbers = [error.code, error.status, error.status_code].map((code) => countOf(code) ?? Number(textOf(code)));
  return numbers.find((code) => code >= 400 && code < 600) ?? null;
}

function reasonFor(status: number | null, words: string): FailureReason {
  if (status === 402 || NO_QUOTA.test(words)) return 'quota';
  if (status === 429) return 'rate_limited';
  // OpenRouter's answer to one prompt, which says nothing about the key.
  if (status === 403 && FLAGGED.test(words)) return 'bad_request';
  if (status === 401 || status === 403 || status === 407 || BAD_KEY.test(words)) return 'auth';
  if (status === 503 || status === 529 || /overloaded/i.test(words)) return 'overloaded';
  if (status === null) {
    if (RATE_LIMITED.test(words)) return 'rate_limited';
    return /invalid_(request|prompt)/.test(words) ? 'bad_request' : 'server_error';
  }
  if (status === 404 || status === 405) return 'not_found';
  if (status === 408) return 'timeout';
  if (status >= 300 && status < 400) return 'redirected';
  return status >= 500 || status === 409 ? 'server_error' : 'bad_request';
}
