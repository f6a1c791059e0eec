import { createHash } from 'node:crypto';
import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';

export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
  normal(mean?: number, deviation?: number): number;
}

/** The same seed gives the same numbers on every machine. Stored seeds rely on it, so the sequence must not change. */
export function seededRandom(seed: string | number): Random {
  // Hashing fills all 128 bits of state, so that neighbouring seeds give unrelated sequences.
  const digest = createHash('sha256').update(String(seed)).digest();
  const generator = xoroshiro128plus.fromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));

  const int = (min: number, max: number): number => {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw new RangeError(`Cannot draw a whole number from ${min} to ${max}.`);
    }
    return unsafeUniformIntDistribution(min, max, generator);
  };
  const next = (): number => ((generator.unsafeNext() >>> 6) * 2 ** 27 + (generator.unsafeNext() >>> 5)) / 2 ** 53;

  return {
    next,
    int,
    pick: <Item>(items: readonly Item[]): Item => items[int(0, items.length - 1)] as Item,
    shuffle<Item>(items: readonly Item[]): Item[] {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = int(0, last);
        [shuffled[last], shuffled[other]] = [shuffled[other] as Item, shuffled[last] as Item];
      }
      return shuffled;
    },
    normal: (mean = 0, deviation = 1): number =>
      mean + deviation * Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next()),
  };
}
