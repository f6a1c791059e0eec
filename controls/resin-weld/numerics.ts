export const list = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

const entry = (values: ArrayLike<number>, index: number): number => values[index] ?? Number.NaN;

/** a + factor * b */
export const combined = (a: number[], factor: number, b: number[]): number[] =>
  a.map((value, index) => value + factor * entry(b, index));

/** Gauss-Legendre quadrature from 0 to 1. */
export function gaussRule(count: number): { at: number; weight: number }[] {
  return list(count, (index) => {
    let x = -Math.cos((Math.PI * (index + 0.75)) / (count + 0.5));
    let slope = 0;
    for (let turn = 0; turn < 9; turn++) {
      let [lower, value] = [1, x];
      for (let k = 1; k < count; k++) [lower, value] = [value, ((2 * k + 1) * x * value - k * lower) / (k + 1)];
      slope = (count * (x * value - lower)) / (x * x - 1);
      x -= value / slope;
    }
    return { at: (x + 1) / 2, weight: 1 / ((1 - x * x) * slope * slope) };
  });
}

/** Gaussian elimination with pivoting, done once for any number of right-hand sides. */
function solverFor(columns: number[][]): (rightSide: number[]) => number[] {
  const count = columns.length;
  const waiting = list(count, (index) => ({
    index,
    row: Float64Array.from(columns, (column) => entry(column, index)),
  }));
  const done: typeof waiting = [];
  for (let k = 0; k < count; k++) {
    const pivot = waiting.reduce((best, next) =>
      Math.abs(entry(next.row, k)) > Math.abs(entry(best.row, k)) ? next : best,
    );
    done.push(...waiting.splice(waiting.indexOf(pivot), 1));
    for (const { row } of waiting) {
      const factor = entry(row, k) / entry(pivot.row, k);
      row[k] = factor;
      for (let j = k + 1; j < count; j++) row[j] = entry(row, j) - factor * entry(pivot.row, j);
    }
  }
  return (rightSide) => {
    const x = done.map(({ index }) => entry(rightSide, index));
    for (const [k, { row }] of done.entries()) {
      for (let j = 0; j < k; j++) x[k] = entry(x, k) - entry(row, j) * entry(x, j);
    }
    for (const [k, { row }] of [...done.entries()].reverse()) {
      for (let j = k + 1; j < count; j++) x[k] = entry(x, k) - entry(row, j) * entry(x, j);
      x[k] = entry(x, k) / entry(row, k);
    }
    return x;
  };
}

/** What is left of some equations. When `rough`, a few digits are enough. */
export type Residual = (unknowns: number[], rough: boolean) => number[];

const NUDGE = 1e-8;
const LONGEST_STEP = 0.25;
/** Rounding may keep a residual from falling below this. */
const NOISE = 1e-13;

/** Newton's method, keeping a Jacobian for as long as it serves. Null if it does not converge. */
function newton(residual: Residual, start: number[], goal: number): number[] | null {
  let unknowns = start;
  let last = Number.POSITIVE_INFINITY;
  let solve: ReturnType<typeof solverFor> | undefined;
  for (let turn = 0; turn < 40; turn++) {
    const left = residual(unknowns, false);
    const error = largest(left);
    if (error < goal || (error < NOISE && error > last / 2)) return unknowns;
    if (!(error < 2 * last)) return null;
    if (!solve || error > last / 3) {
      const [here, base] = [unknowns, residual(unknowns, true)];
      const nudged = here.map((value, index) => residual(here.with(index, value + NUDGE), true));
      solve = solverFor(nudged.map((column) => combined(column, -1, base).map((change) => change / NUDGE)));
    }
    const step = solve(left);
    if (!(largest(step) < LONGEST_STEP)) return null;
    unknowns = combined(unknowns, -1, step);
    last = error;
  }
  return null;
}

/** Follows a root as `share` goes from 0, where it is near `start`, to 1. */
export function follow(
  residualAt: (share: number) => Residual,
  start: number[],
  allowed: (unknowns: number[]) => boolean,
): number[] {
  let root = start;
  let slope = start.map(() => 0);
  let stride = 0.1;
  for (let share = 0; share < 1; ) {
    const next = Math.min(1, share + stride);
    const span = next - share;
    const found = newton(residualAt(next), combined(root, span, slope), next < 1 ? 1e-6 : 0);
    if (found && allowed(found)) {
      slope = combined(found, -1, root).map((change) => change / span);
      [root, share, stride] = [found, next, 2 * span];
    } else {
      stride = span / 2;
      if (stride < 1e-5) throw new Error('The root was lost.');
    }
  }
  return root;
}
