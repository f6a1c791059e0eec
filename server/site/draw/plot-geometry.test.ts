import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PLOT, plotGeometry } from './plot-geometry.js';

test('a series runs from corner to corner, and a missing value is a gap', () => {
  const { measured, expected } = plotGeometry([0, 1, 2], { measured: [0, null, 2], expected: [0, 1, 2], tolerance: 0 });
  const [first, last] = [`${PLOT.left}.0 ${PLOT.bottom}.0`, `${PLOT.right}.0 ${PLOT.top}.0`];
  assert.equal(measured, `M${first}h0M${last}h0`);
  assert.equal(expected, `M${first}L179.0 73.0L${last}h0`);
});

test('a simulation that explodes is clipped, and says so', () => {
  const { high, clipped } = plotGeometry([0, 1], { measured: [0, 1e300], expected: [0, 1], tolerance: 0 });
  assert.deepEqual([high, clipped], [4, true]);
});

test('flat and empty series give finite paths', () => {
  for (const values of [
    [0, 0],
    [null, null],
  ]) {
    assert.doesNotMatch(
      JSON.stringify(plotGeometry([0, 0], { measured: values, expected: values, tolerance: 0 })),
      /NaN|null|Inf/,
    );
  }
});
