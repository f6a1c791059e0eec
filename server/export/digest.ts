import { createHash, type Hash } from 'node:crypto';

/** 132 bits: an export remembers a few for every draw. */
const LENGTH = 22;

export const startDigest = (): Hash => createHash('sha256');
export const endDigest = (hash: Hash): string => hash.digest('base64').slice(0, LENGTH);

export function digestOf(content: Buffer | string): string {
  return endDigest(startDigest().update(content));
}
