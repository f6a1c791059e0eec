import type { Environment } from './endpoint.js';
import type { Endpoint } from './protocol.js';
import { allProtocols } from './protocols.js';

export const REDACTED = '[REDACTED]';

const SECRET_VARIABLE = /(^|_)(API_?KEY|ACCESS_KEY(_ID)?|SECRET(_KEY)?|TOKEN|PASSWORD)$/i;
const SECRET_HEADER = /auth|key|token|secret|cookie|password/;
const PROXY_PASSWORD = /^(?:\w+:\/\/)?[^:@/]*:(.+)@/;
const PLACEHOLDER =
  /^(sk-)?(no[-_]?key([-_]required)?|not[-_](needed|required|used|set)|lm-studio|(your|dummy|my)?[-_]?api[-_]?key([-_]here)?)$/i;

/** Every secret that this process knows of, whether or not it is sent anywhere. Longest first. */
export function knownSecrets(env: Environment, endpoints: readonly Endpoint[]): string[] {
  const keyVariables = new Set(allProtocols().flatMap((known) => [known.defaultKeyEnv, known.fallbackKeyEnv]));
  const fromEnvironment = Object.entries(env).map(([name, value]) => {
    if (/^(https?|all)_proxy$/i.test(name)) return value?.match(PROXY_PASSWORD)?.[1];
    return keyVariables.has(name) || SECRET_VARIABLE.test(name) ? value?.trim() : undefined;
  });
  const candidates = new Set([...fromEnvironment, ...endpoints.flatMap(sentSecrets)]);
  return [...candidates].filter(isDistinctive).sort((a, b) => b.length - a.length);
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
  if (secrets.length === 0) return { bytes, redacted: false };
  // Latin-1 maps bytes to characters one to one, so bytes that are not valid UTF-8 come back as they were.
  const text = bytes.toString('latin1');
  const clean = text.replace(patternFor(secrets), REDACTED);
  return clean === text ? { bytes, redacted: false } : { bytes: Buffer.from(clean, 'latin1'), redacted: true };
}

export function redactText(text: string, secrets: readonly string[]): string {
  return redact(Buffer.from(text), secrets).bytes.toString();
}

const patterns = new WeakMap<readonly string[], RegExp>();

function patternFor(secrets: readonly string[]): RegExp {
  let pattern = patterns.get(secrets);
  if (!pattern) {
    const longestFirst = secrets.filter(Boolean).sort((a, b) => b.length - a.length);
    pattern = new RegExp(longestFirst.map((secret) => [...secret].map(spellings).join('')).join('|') || '(?!)', 'g');
    patterns.set(secrets, pattern);
  }
  return pattern;
}

/** Gateways quote an upstream's JSON inside their own, which doubles the backslashes. */
function spellings(character: string): string {
  const bytes = [...Buffer.from(character)];
  const plain = bytes.map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');
  const percent = bytes.map((byte) => `%${hexPattern(byte, 2)}`).join('');
  const units = character.split('').map((unit) => `\\\\{1,2}u${hexPattern(unit.charCodeAt(0), 4)}`);
  const letter = { '\n': 'n', '\r': 'r', '\t': 't', '/': plain, '"': plain, '\\': plain }[character];
  const short = letter ? `\\\\{1,3}${letter}|` : '';
  return `(?:${short}${plain}|${units.join('')}|${percent})`;
}

function hexPattern(value: number, digits: number): string {
  return value
    .toString(16)
    .padStart(digits, '0')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
