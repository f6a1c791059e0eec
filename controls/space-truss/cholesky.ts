/** The lower triangle of a symmetric matrix: row i has i + 1 entries. */
export type Triangle = Float64Array[];

export const zeros = (order: number): Triangle => Array.from({ length: order }, (_, i) => new Float64Array(i + 1));

function overlap(a: Float64Array, b: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let k = from; k < to; k++) sum += (a[k] ?? 0) * (b[k] ?? 0);
  return sum;
}

/** The Cholesky factor of `matrix - shift I`. There is one exactly when every eigenvalue is above `shift`. */
export function factor(matrix: Triangle, shift: number): Triangle | null {
  const lower: Triangle = [];
  for (const [i, entries] of matrix.entries()) {
    const row = entries.slice();
    // A row's leading zeros stay zero, and a truss has many.
    let first = 0;
    while (first < i && row[first] === 0) first++;
    for (let j = first; j < i; j++) {
      const above = lower[j] ?? row;
      row[j] = ((row[j] ?? 0) - overlap(row, above, first, j)) / (above[j] ?? 1);
    }
    const pivot = (row[i] ?? 0) - overlap(row, row, first, i) - shift;
    if (!(pivot > 0)) return null;
    row[i] = Math.sqrt(pivot);
    lower.push(row);
  }
  return lower;
}

/** Solves `lower lower^T x = known`. Entries missing from the end of `known` are zero. */
export function solve(lower: Triangle, known: number[]): Float64Array {
  const x = new Float64Array(lower.length);
  for (const [i, row] of lower.entries()) x[i] = ((known[i] ?? 0) - overlap(row, x, 0, i)) / (row[i] ?? 1);
  for (const [i, row] of [...lower.entries()].reverse()) {
    const found = (x[i] ?? 0) / (row[i] ?? 1);
    x[i] = found;
    for (let k = 0; k < i; k++) x[k] = (x[k] ?? 0) - (row[k] ?? 0) * found;
  }
  return x;
}
