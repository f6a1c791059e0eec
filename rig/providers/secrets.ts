import type { Environment } from './endpoint.js';
import { findEscaped, type Span } from './find-secrets.js';
import type { Endpoint } from './protocol.js';
import { allProtocols } from './protocols.js';

export const REDACTED = '[REDACTED]';

const SECRET_VARIABLE = /(^|_)(API_?KEY|ACCESS_KEY(_ID)?|SECRET(_KEY)?|TOKEN|PASSWORD)$/i;
/** The names of headers that carry a credential. */
export const SECRET_HEADER = /auth|key|token|secret|cookie|password/i;
const PROXY_PASSWORD = /^(?:\w+:\/\/)?[^:@/]*:(.+)@/;
const PLACEHOLDER =
  /^(sk-)?(no[-_]?key([-_]required)?|not[-_](needed|required|used|set)|lm-studio|(your|dummy|my)?[-_]?api[-_]?key([-_]here)?)$/i;

/** Every secret that this process knows of, whether or not it is sent anywhere. */
export function knownSecrets(env: Environment, endpoints: readonly Endpoint[]): string[] {
  const keyVariables = new Set(allProtocols().flatMap((known) => [known.defaultKeyEnv, known.fallbackKeyEnv]));
  const fromEnvironment = Object.entries(env).map(([name, value]) => {
    if (/^(https?|all)_proxy$/i.test(name)) return value?.match(PROXY_PASSWORD)?.[1];
    return keyVariables.has(name) || SECRET_VARIABLE.test(name) ? value?.trim() : undefined;
  });
  const candidates = new Set([...fromEnvironment, ...endpoints.flatMap(sentSecrets)]);
  return [...candidates].filter(isDistinctive);
}

/** The secrets in an endpoint's own requests, however short. */
export function sentSecrets({ key, headers, headerSecrets = [] }: Endpoint): string[] {
  const inHeaders = Object.entries(headers)
    .filter(([name]) => SECRET_HEADER.test(name))
    .map(([, value]) => value.replace(/^(bearer|basic|token) +/i, ''));
  return [...(key ? [key] : []), ...headerSecrets, ...inHeaders];
}

/** Local servers take keys such as `ollama` or `EMPTY`. Replacing those would rewrite honest answers. */
function isDistinctive(value: string | undefined): value is string {
  if (!value || value.length < 8 || PLACEHOLDER.test(value) || /^(.)\1*$/.test(value)) return false;
  return value.length >= 12 || !/^([a-z]+|\d+)$/i.test(value);
}

/** Replaces each secret, whether it is written plainly, with JSON escapes or with percent escapes. */
export function redact(bytes: Buffer, secrets: readonly string[]): { bytes: Buffer; redacted: boolean } {
  const spans = secrets.length > 0 ? findEscaped(bytes, secrets) : [];
  const edits = spans.map((span) => ({ ...span, text: REDACTED }));
  return { bytes: spliced(bytes, edits), redacted: edits.length > 0 };
}

export function redactText(text: string, secrets: readonly string[]): string {
  return redact(Buffer.from(text), secrets).bytes.toString();
}

/** Puts each text in place of its span, and leaves every other byte as it was. The spans are in order. */
export function spliced(bytes: Buffer, edits: (Span & { text: string })[]): Buffer {
  if (edits.length === 0) return bytes;
  const parts: Buffer[] = [];
  let copied = 0;
  for (const { from, to, text } of edits) {
    parts.push(bytes.subarray(copied, from), Buffer.from(text));
    copied = to;
  }
  return Buffer.concat([...parts, bytes.subarray(copied)]);
}
