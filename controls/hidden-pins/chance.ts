import type { PhysicsTools } from 'keepbench';

/** A number from 0 up to 1. */
export type Chance = () => number;

/**
 * A stream of its own (sfc32), seeded from `between`, whose values lie on a coarse grid that a page could snap to.
 * Streams are separate so that what a page is shown says nothing of the numbers behind what is hidden.
 */
export function seedChance(between: PhysicsTools['between']): () => Chance {
  const byte = (): number => Math.floor(between(0, 255.99));
  const word = (): number => (byte() << 24) | (byte() << 16) | (byte() << 8) | byte();
  const seed = [word(), word(), word()] as const;
  return () => {
    let [a, b, c] = seed;
    let counter = 1;
    const next = (): number => {
      const sum = (a + b + counter++) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + sum) | 0;
      return sum >>> 0;
    };
    for (let warming = 0; warming < 16; warming++) next();
    return () => (next() + (next() >>> 12) / 2 ** 20) / 2 ** 32;
  };
}

export function gaussian(chance: Chance): number {
  return Math.sqrt(-2 * Math.log(1 - chance())) * Math.cos(2 * Math.PI * chance());
}
