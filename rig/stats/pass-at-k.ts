/** The chance that `k` draws taken from `n` all come from a group of `size`. */
function allFrom(size: number, n: number, k: number): number {
  if (size < k) return 0;
  let chance = 1;
  for (let taken = 0; taken < k; taken++) chance *= (size - taken) / (n - taken);
  return chance;
}

/** pass@k: the unbiased estimate that at least one of `k` draws passes. Null with fewer than `k` draws. */
export function passAtK(passed: number, n: number, k: number): number | null {
  return n < k ? null : 1 - allFrom(n - passed, n, k);
}

/** pass^k: the unbiased estimate that all of `k` draws pass. Null with fewer than `k` draws. */
export function passAllK(passed: number, n: number, k: number): number | null {
  return n < k ? null : allFrom(passed, n, k);
}
