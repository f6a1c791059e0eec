/** What a candidate is held to. Every figure is a fraction of pass rate, or of the index's scale: 0.1 is ten points. */
export interface Terms {
  /** The largest drop that still counts as not worse. */
  margin: number;
  /** The lowest pass rate allowed over all tasks. */
  floor?: number;
  areas: ReadonlyMap<string, AreaTerms>;
}

export interface AreaTerms {
  /** An area with a margin of its own must itself be shown to be within it. */
  margin?: number;
  floor?: number;
}

export const DEFAULT_TERMS: Terms = { margin: 0.1, areas: new Map() };

/** The most that the chance of calling an unchanged model worse may be, over all tests together. */
export const FALSE_ALARM_RATE = 0.05;

export type Verdict = 'worse' | 'not_worse' | 'inconclusive';
