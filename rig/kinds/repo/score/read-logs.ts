import { linesOf } from '../sandbox/log.js';

const PASSED = [
  /^(?:#|ℹ) pass +(\d+)$/, // node:test, tape
  /^(\d+) passing\b/, // mocha
  /^Tests:? .*?\b(\d+) passed\b/, // jest, vitest
  /^(\d+) tests? passed$/, // ava
  /^(?:=+ )?(\d+) passed\b.* in [\d.]+s/, // pytest
  /^Ran (\d+) tests? in /, // unittest
  /^test result: ok\. (\d+) passed/, // cargo
];
/** unittest counts the tests that it skipped among those that it ran. */
const RAN_BUT_SKIPPED = /^OK \(skipped=(\d+)/;

/** How many tests the runner says passed, over all of its summaries. Null if it prints none that is known. */
export function testsPassed(log: Buffer): number | null {
  const lines = linesOf(log);
  const counts = lines.flatMap((line) => PASSED.flatMap((summary) => line.match(summary)?.[1] ?? [])).map(Number);
  const skips = lines.map((line) => -Number(line.match(RAN_BUT_SKIPPED)?.[1] ?? 0));
  return counts.length > 0 ? [...counts, ...skips].reduce((sum, count) => sum + count, 0) : null;
}

/** The last `mutation score: N` printed. `none` says that there was nothing to mutate. */
export function mutationScore(log: Buffer): number | 'none' | undefined {
  const stated = linesOf(log).flatMap((line) => line.match(/^mutation score:? +(none|\d+(?:\.\d+)?) ?%?$/i)?.[1] ?? []);
  const last = stated.at(-1)?.toLowerCase();
  if (last === 'none') return last;
  return Number(last) <= 100 ? Number(last) : undefined;
}
