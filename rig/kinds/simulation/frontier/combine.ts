import type { Challenge } from './check.js';

export function combined(how: Challenge<unknown, unknown>['combine'], values: number[]): number {
  const sum = (terms: number[]): number => terms.reduce((total, term) => total + term, 0);
  if (how === 'sum') return sum(values);
  if (how === 'mean') return sum(values) / values.length;
  if (values.some((value) => value < 0)) throw new RangeError('a geometric mean needs values that are not negative');
  return Math.exp(sum(values.map(Math.log)) / values.length);
}
