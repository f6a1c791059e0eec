/** One number, followed through a trial. It earns a point if every sample is within the tolerance. */
export interface Comparison<State> {
  unit: string;
  /** How far the measured value may lie from the expected one, in `unit`. */
  tolerance: number;
  /** What the law says. Null skips a moment, such as the instant of an impact. */
  expected(time: number): number | null;
  /** By default, the field of the state that has the comparison's name. */
  measured?(state: State, time: number): number;
}

/** One `reset`, then steps of `dt` for about `duration`, with the state read at up to 61 even intervals. */
export interface Trial<Params, State> {
  /** Where the expected values come from, in a sentence. Readers see it beside the plots. */
  law: string;
  params: Params;
  /** The fields and array lengths that the page must report. The values do not matter. */
  shape: State;
  dt: number;
  duration: number;
  compare: Record<string, Comparison<State>>;
}

/** How to pose the page, to see whether its picture follows its state. */
export interface Poses<Params> {
  /** Two starts that differ only in their initial conditions, and look unlike each other after `duration`. */
  starts: [Params, Params];
  dt: number;
  /** Long enough for the first start to change visibly, and over while it is still moving. */
  duration: number;
}

export interface Experiment<Params, State> {
  trials: Record<string, Trial<Params, State>>;
  picture: Poses<Params>;
}

export interface PhysicsTools {
  /** A seeded number from `low` to `high`. */
  between(low: number, high: number): number;
  /** One of the items, seeded. */
  pick<Item>(items: readonly Item[]): Item;
  /**
   * A reference solution where there is no closed form. `rates` gives the time derivative of each variable; the
   * method is classical Runge-Kutta, in steps of at most `step` (0.001).
   */
  solve<Name extends string>(
    start: Record<Name, number>,
    rates: (now: Record<Name, number>, time: number) => Record<Name, number>,
    step?: number,
  ): (time: number) => Record<Name, number>;
}

/** The default export of `controls/<task>/physics.ts`. It runs in a blank browser page, never in Node. */
export type PhysicsCheck<Params, State> = (tools: PhysicsTools) => Experiment<Params, State>;
