import type { Stratum } from './observations.js';

/** Deals `count` items evenly among the kinds, and each kind's share evenly among its levels. */
export function allocate(strata: readonly Stratum[], count: number): Stratum[] {
  const kinds = [...new Set(strata.map(({ generator }) => generator))];
  const levelsByKind = kinds.map((kind) => strata.filter(({ generator }) => generator === kind));
  return Array.from({ length: count }).flatMap((_, index) => {
    const levels = levelsByKind[index % kinds.length] ?? [];
    return levels[Math.floor(index / kinds.length) % levels.length] ?? [];
  });
}
