/** What `baseline` and `check` ask for unless told otherwise. `choices` is the answers to each open question. */
export const DEFAULTS = {
  maxTokens: 6000,
  pilotItems: 216,
  baseline: { items: 800, choices: 20 },
  check: { items: 156, choices: 8 },
} as const;

export const PILOT_ROUNDS = 4;

/** A failed request is not a wrong answer: the same item is sent this often in all. */
export const ATTEMPTS = 3;

/** Below these, some kind and level would have too few answers to measure. */
export const FEWEST_ITEMS = { pilot: 36, baseline: 72, check: 18 } as const;
export const MAX_CHOICES = 200;
