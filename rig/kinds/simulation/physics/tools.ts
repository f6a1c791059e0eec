import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';
import type { PhysicsTools } from './check.js';

const DIVISIONS = 10_000;

const solve: PhysicsTools['solve'] = (start, rates, step = 0.001) => {
  type Variables = typeof start;
  const names = Object.keys(start) as (keyof Variables)[];

  function moved(from: Variables, rate: Variables, span: number): Variables {
    const to = { ...from };
    for (const name of names) to[name] = from[name] + rate[name] * span;
    return to;
  }

  function advance(from: Variables, time: number, span: number): Variables {
    const k1 = rates(from, time);
    const k2 = rates(moved(from, k1, span / 2), time + span / 2);
    const k3 = rates(moved(from, k2, span / 2), time + span / 2);
    const k4 = rates(moved(from, k3, span), time + span);
    return moved(moved(moved(moved(from, k1, span / 6), k2, span / 3), k3, span / 3), k4, span / 6);
  }

  // Answers come from one fixed grid, so they do not depend on the order in which times are asked for.
  const grid = [start];
  return (time) => {
    if (!(time >= 0 && step > 0)) throw new RangeError(`solve cannot reach time ${time} in steps of ${step}.`);
    const index = Math.floor(time / step);
    for (let last = grid.length - 1; last < index; last++) grid.push(advance(grid[last] ?? start, last * step, step));
    return advance(grid[index] ?? start, index * step, time - index * step);
  };
};

/** `seed` is four 32-bit words. Stored scores rely on the sequence, so it must not change within a scorer version. */
export function physicsTools(seed: readonly number[]): PhysicsTools {
  const generator = xoroshiro128plus.fromState(seed);
  const upTo = (highest: number): number => unsafeUniformIntDistribution(0, highest, generator);
  return {
    // Rounded only so that the recorded parameters read well.
    between: (low, high) => Number((low + ((high - low) * upTo(DIVISIONS)) / DIVISIONS).toPrecision(12)),
    pick: <Item>(items: readonly Item[]): Item => items[upTo(items.length - 1)] as Item,
    solve,
  };
}
