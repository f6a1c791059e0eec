// Checkpoints, as https://c2sp.org/tlog-checkpoint specifies them, over the Merkle tree of RFC 6962.
import { createHash, type KeyObject } from 'node:crypto';
import type { Hash } from '../../records/hash.js';
import { fromBase64, openNote, signNote, type Verifier } from './note.js';

export interface Checkpoint {
  size: number;
  root: Buffer;
}

export function merkleRoot(leaves: Buffer[]): Buffer {
  const hash = createHash('sha256');
  const [first] = leaves;
  if (!first) return hash.digest();
  if (leaves.length === 1) return hash.update(Buffer.of(0)).update(first).digest();
  let half = 1;
  while (half * 2 < leaves.length) half *= 2;
  const [left, right] = [merkleRoot(leaves.slice(0, half)), merkleRoot(leaves.slice(half))];
  return hash.update(Buffer.of(1)).update(left).update(right).digest();
}

/** A leaf is the 32 bytes of an entry's id. */
export function rootOfEntries(ids: Hash[]): Buffer {
  return merkleRoot(ids.map((id) => Buffer.from(id, 'hex')));
}

export function signCheckpoint(ids: Hash[], origin: string, privateKey: KeyObject): Buffer {
  return signNote(`${origin}\n${ids.length}\n${rootOfEntries(ids).toString('base64')}\n`, origin, privateKey);
}

/** Null unless `verifier` signed it as a checkpoint of the log that bears the key's name. */
export function openCheckpoint(note: Buffer, verifier: Verifier): Checkpoint | null {
  const [origin, size = '', encodedRoot = ''] = openNote(note, verifier)?.split('\n') ?? [];
  const root = fromBase64(encodedRoot);
  if (origin !== verifier.name || !/^[1-9]\d{0,9}$/.test(size) || root?.length !== 32) return null;
  return { size: Number(size), root };
}
