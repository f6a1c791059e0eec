import { createHash } from 'node:crypto';

/** The last digits of `Math.exp` and its kin may differ between JavaScript engines. */
const SIGNIFICANT_DIGITS = 11;

function plain(value: unknown): unknown {
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return String(value);
    return Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS));
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Buffer.isBuffer(value)) return { bytes: value.toString('latin1') };
  if (Array.isArray(value)) return value.map(plain);
  const members = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(members.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, each]) => [key, plain(each)]));
}

/** A value as text, whatever the order of its members. */
export function textOf(value: unknown): string {
  return JSON.stringify(plain(value)) ?? 'undefined';
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(textOf(value)).digest('base64url').slice(0, 8);
}
