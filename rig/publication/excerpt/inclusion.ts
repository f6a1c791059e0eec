// Inclusion proofs in the Merkle tree of RFC 6962, section 2.1.1.
import { createHash } from 'node:crypto';
import { merkleRoot } from '../log/checkpoint.js';

/** The number of leaves under the left child of a tree of `size`. */
function leftOf(size: number): number {
  let half = 1;
  while (half * 2 < size) half *= 2;
  return half;
}

/** The roots of the subtrees beside the path to a leaf, lowest first. */
export function inclusionProof(leaves: Buffer[], index: number): Buffer[] {
  if (leaves.length === 1) return [];
  const half = leftOf(leaves.length);
  const [left, right] = [leaves.slice(0, half), leaves.slice(half)];
  return index < half
    ? [...inclusionProof(left, index), merkleRoot(right)]
    : [...inclusionProof(right, index - half), merkleRoot(left)];
}

/** The root that a proof leads to; null if it is no proof for that place in a tree of that size. */
export function rootByProof(leaf: Buffer, index: number, size: number, proof: Buffer[]): Buffer | null {
  const sibling = proof.at(-1);
  if (index >= size || (size === 1) !== (sibling === undefined)) return null;
  if (!sibling) return merkleRoot([leaf]);
  const half = leftOf(size);
  const isLeft = index < half;
  const below = rootByProof(leaf, isLeft ? index : index - half, isLeft ? half : size - half, proof.slice(0, -1));
  if (!below || sibling.length !== below.length) return null;
  const children = isLeft ? [below, sibling] : [sibling, below];
  return createHash('sha256')
    .update(Buffer.concat([Buffer.of(1), ...children]))
    .digest();
}
