import assert from 'node:assert/strict';
import pMap from 'p-map';
import { digestOf, textOf } from './digest.js';
import { frozen } from './frozen.js';

/** The arguments of one call, and the digest of what the first release made of them. */
interface Case<Args> {
  name: string;
  args: Args;
  digest: string;
}

const CASES_SHOWN = 5;
const CHARACTERS_SHOWN = 600;

/** Fails, naming the inputs, unless `resultOf` gives the released result for every input of the set. */
export async function assertSameResults<Args extends unknown[]>(
  set: string,
  resultOf: (...args: Args) => unknown,
): Promise<void> {
  const cases = frozen<Case<Args>[]>(set);
  const changed: string[] = [];
  const results = await pMap(cases, async ({ args }) => resultOf(...args), { concurrency: 2 });
  for (const [index, { name, args, digest }] of cases.entries()) {
    const result = results[index];
    if (digestOf(result) === digest) continue;
    const [given, got] = [args, result].map((value) => textOf(value).slice(0, CHARACTERS_SHOWN));
    changed.push(`${name}\n  given ${given}\n  gives ${got}`);
  }
  if (changed.length === 0) return;
  const headline =
    `${changed.length} of the ${cases.length} released results in "${set}" changed. ` +
    'Audits run this code again, so put the change in a new version beside it.';
  assert.fail([headline, ...changed.slice(0, CASES_SHOWN)].join('\n'));
}
