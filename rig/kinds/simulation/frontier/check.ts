import type { PhysicsTools } from '../physics/check.js';

/** What a page reached in a trial whose rules it kept. */
export interface Reached {
  /** In the unit of the task's scale. */
  value: number;
  /** The same in words and units, such as "12 links, upright in 4.4 s". */
  summary: string;
}

/** A fresh load of the page, one `reset`, and a call of `step` for each of `steps`, all within the task's budget. */
export interface MeasuredTrial<Params, State> {
  params: Params;
  /** The argument of each call of `step`. */
  steps: number[];
  /** `always` reads the state after `reset` and after every step. `last` reads it once, after the last step. */
  read: 'always' | 'last';
  /**
   * The fields and list lengths that the page must report; the values do not matter, and `upTo` makes a list of any
   * length. A state that lacks one of these finite numbers breaks a rule, so `judge` never sees it.
   */
  shape: State;
  /** What the trial counts as when the page breaks a rule, and the worst that it can count as. By default 0. */
  nothing?: number;
  /** Refuse a page with `rule`. Anything else that is thrown is the check's own fault, and leaves the draw unscored. */
  judge(states: State[]): Reached;
}

export interface Challenge<Params, State> {
  /** Scored in this order. */
  trials: Record<string, MeasuredTrial<Params, State>>;
  /** How the trials' values make the page's value. */
  combine: 'sum' | 'mean' | 'geometric mean';
  /** The page's result in words and units. A trial that broke a rule is null, and at least one is not. */
  describe(value: number, trials: Record<string, Reached | null>): string;
}

export interface ChallengeTools extends PhysicsTools {
  /** In a `shape`: a list of at most `most` items, each shaped like `item`. */
  upTo<Item>(most: number, item: Item): Item[];
  /** In `judge`: unless the rule holds, the trial scores nothing, and readers are told what was `broken`. */
  rule(holds: boolean, broken: string): void;
}

/**
 * The default export of `controls/<task>/physics.ts` for a task that has a `scale`. It is called again for every
 * question put to it, so leave costly work to `judge`. It runs in a blank browser page, never in Node.
 */
export type MeasuredCheck<Params, State> = (tools: ChallengeTools) => Challenge<Params, State>;
