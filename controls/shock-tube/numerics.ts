export type Curve = (x: number) => number;

export const list = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Where a rising function crosses zero, to the last digit. If it does not, the nearer end. */
export function bisect(rising: Curve, from: number, to: number): number {
  let [low, high] = [from, to];
  for (let turn = 0; turn < 80; turn++) {
    const middle = (low + high) / 2;
    if (middle === low || middle === high) break;
    if (rising(middle) > 0) high = middle;
    else low = middle;
  }
  return (low + high) / 2;
}

export const chebyshevPoints = (from: number, to: number, degree: number): number[] =>
  list(degree + 1, (index) => from + ((to - from) * (1 - Math.cos((Math.PI * index) / degree))) / 2);

/** The polynomial through values at the Chebyshev points, in barycentric form. */
export function polynomialThrough(from: number, to: number, values: number[]): Curve {
  const degree = values.length - 1;
  const nodes = chebyshevPoints(from, to, degree).map((at, index) => ({
    at,
    value: values[index] ?? Number.NaN,
    weight: (index % 2 ? -1 : 1) * (index % degree ? 1 : 0.5),
  }));
  return (x) => {
    let top = 0;
    let bottom = 0;
    for (const { at, value, weight } of nodes) {
      if (x === at) return value;
      const share = weight / (x - at);
      top += share * value;
      bottom += share;
    }
    return top / bottom;
  };
}
