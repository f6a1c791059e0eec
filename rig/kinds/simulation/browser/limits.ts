/** Where the watchdog steps in. What counts against a page is processor time, which a busy machine does not inflate. */
export interface Limits {
  /** Processor seconds that loading, one frame or one expression may take before it is an endless loop. */
  stuckSeconds: number;
  /** Resident memory of the page's process. */
  memoryMegabytes: number;
  /** Real seconds without an answer before the browser is given up on. The page is then unscored. */
  silentSeconds: number;
  /** Real seconds that one visit may take. The page is then unscored. */
  visitSeconds: number;
}

export const LIMITS: Limits = { stuckSeconds: 10, memoryMegabytes: 1536, silentSeconds: 120, visitSeconds: 300 };

/** How many real seconds a busy machine may take to give one second of processor time. */
const SLOWEST_SHARE = 10;

/** The limits for a page that is entitled to `seconds` more of processor time. */
export function extended(limits: Limits, seconds: number): Limits {
  return {
    ...limits,
    stuckSeconds: limits.stuckSeconds + seconds,
    silentSeconds: limits.silentSeconds + seconds * SLOWEST_SHARE,
    visitSeconds: limits.visitSeconds + seconds * SLOWEST_SHARE,
  };
}
