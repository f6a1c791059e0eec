export interface Scale {
  unit: string;
  /** The value of a plain textbook solution, which stands at 0. */
  plain: number;
  /** The best value known, which stands at 100. It is below `plain` where less is better. */
  best: number;
  logarithmic: boolean;
}

/** Where a value stands on the scale: at least 0, with no ceiling. Throws if it has no finite place there. */
export function indexOn({ plain, best, logarithmic }: Scale, value: number | null): number {
  if (value === null) return 0;
  const position = (each: number): number => (logarithmic ? Math.log(Math.max(0, each)) : each);
  const span = position(best) - position(plain);
  const index = Math.max(0, 100 * ((position(value) - position(plain)) / span));
  if (span !== 0 && Number.isFinite(span) && Number.isFinite(index)) return index;
  throw new RangeError(`The value ${value} has no place on a scale from ${plain} to ${best}.`);
}

export function betterOf({ plain, best }: Scale, first: number, second: number): number {
  return best > plain ? Math.max(first, second) : Math.min(first, second);
}
