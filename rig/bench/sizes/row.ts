/** One line of the table, with each figure written out with its unit. */
export interface Row {
  work: string;
  firstRelease: string;
  present: string;
  goal: string;
  reached: boolean;
}

/** Measures both releases on the same input. `quick` is a trial of the benchmark itself, on a small input. */
export type Measurement = (quick: boolean) => Promise<Row[]>;
