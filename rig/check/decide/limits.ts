// Like all of this folder, these are frozen with `check/1`.

/** The false alarms that each of the two tests allows. */
export const ALPHA = 0.005;

/** Reasoning is degraded when it is at least this much longer, and longer than chance explains. */
export const LONGER = 1.15;

/** The changes that a check states its power against. */
export const POWER_LOGIT_DROP = 1;
export const POWER_LONGER = 1.25;

export const MAX_UNANSWERED_SHARE = 0.05;

export function tooManyUnanswered(answered: number, planned: number): boolean {
  return planned > 0 && (planned - answered) / planned > MAX_UNANSWERED_SHARE;
}

/** Stored figures are rounded, so that the last bits of a logarithm cannot differ between a check and its audit. */
export function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}
