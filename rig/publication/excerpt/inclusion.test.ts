import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merkleRoot } from '../log/checkpoint.js';
import { inclusionProof, rootByProof } from './inclusion.js';

test('a proof leads to the root from its own leaf and place, and from no other', () => {
  for (let size = 1; size <= 11; size++) {
    const leaves = Array.from({ length: size }, (_, index) => Buffer.of(index));
    for (const [index, leaf] of leaves.entries()) {
      const proof = inclusionProof(leaves, index);
      const holds = (...args) => rootByProof(...args)?.equals(merkleRoot(leaves)) ?? false;
      assert.ok(proof.length <= Math.ceil(Math.log2(size)));
      for (let place = 0; place <= size; place++) assert.equal(holds(leaf, place, size, proof), place === index);
      assert.equal(holds(Buffer.of(99), index, size, proof), false);
      assert.equal(holds(leaf, index, size, [merkleRoot(leaves), ...proof]), false);
      assert.equal(holds(leaf, index, size, proof.slice(1)), size === 1);
    }
  }
});
