import { createHash } from 'node:crypto';

/** A SHA-256 digest in lower-case hex. */
export type Hash = string;

export const HASH_PATTERN = /^[0-9a-f]{64}$/;

export function sha256(content: Uint8Array | string): Hash {
  return createHash('sha256').update(content).digest('hex');
}

export function isHash(text: string): boolean {
  return HASH_PATTERN.test(text);
}

export function shortId(hash: Hash): string {
  return hash.slice(0, 12);
}
