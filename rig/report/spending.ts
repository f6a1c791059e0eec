import type { Attempt, DrawRecord } from '../records/draw.js';
import type { PlanModel } from '../records/plan.js';

export type Price = NonNullable<PlanModel['price']>;

export interface Spending {
  /** Sums of what the endpoint reported, over every attempt; null where it reported nothing. */
  tokens: { input: number | null; output: number | null; reasoning: number | null };
  /** US dollars. Null without a price or without any count. */
  cost: number | null;
  /** Accepted requests with no token count, which `tokens` and `cost` leave out. */
  uncounted: number;
  /** The median time of a finished answer. */
  latencyMs: number | null;
}

export function costOf(price: Price, inputTokens: number, outputTokens: number): number {
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}

/** Whether the endpoint accepted the request, and so may have charged for it. */
export function wasAccepted(attempt: Attempt): boolean {
  return attempt.httpStatus !== null && attempt.httpStatus < 300;
}

/** Adds up what draws cost, retries and superseded draws included, since those were paid for too. */
export class SpendingTally {
  private readonly tokens: Spending['tokens'] = { input: null, output: null, reasoning: null };
  private readonly latencies: number[] = [];
  private uncounted = 0;

  add(draw: DrawRecord): void {
    for (const attempt of draw.attempts) {
      for (const part of ['input', 'output', 'reasoning'] as const) {
        const count = attempt.usage[part];
        if (count !== null) this.tokens[part] = (this.tokens[part] ?? 0) + count;
      }
      if (wasAccepted(attempt) && (attempt.usage.input === null || attempt.usage.output === null)) this.uncounted++;
      if (attempt.failure === null) this.latencies.push(attempt.totalMs);
    }
  }

  total(price: Price | undefined): Spending {
    const { input, output } = this.tokens;
    const sorted = Float64Array.from(this.latencies).sort();
    const lower = sorted[Math.ceil(sorted.length / 2) - 1];
    const upper = sorted[Math.floor(sorted.length / 2)];
    return {
      tokens: { ...this.tokens },
      cost: price && (input !== null || output !== null) ? costOf(price, input ?? 0, output ?? 0) : null,
      uncounted: this.uncounted,
      latencyMs: lower === undefined || upper === undefined ? null : (lower + upper) / 2,
    };
  }
}
