import type { Hash } from '../records/hash.js';

const EXAMPLES_KEPT = 5;

/** A count, with the first few draws behind it. */
export class Examples {
  count = 0;
  readonly draws: Hash[] = [];

  add(draw: Hash): void {
    if (this.count++ < EXAMPLES_KEPT) this.draws.push(draw);
  }
}
