import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { browserAsset } from '../../../package-files.js';
import { messageOf } from '../../../records/errors.js';
import type { Browser } from '../browser/browser.js';
import { BrowserFault } from '../browser/faults.js';
import { CHECK_GLOBAL } from '../physics/names.js';
import { seedWords } from '../physics/plan.js';
import type { Examiner } from './frontier-examiner.browser.js';

// An audit must be able to repeat the parameters, so there is one source of chance.
const NO_CHANCE = `Math.random = () => { throw new Error('Math.random cannot be repeated; use between or pick'); };`;

type AfterSeed<Name extends keyof Examiner> =
  Parameters<Examiner[Name]> extends [unknown, unknown, ...infer Rest] ? Rest : never;

/** Puts one question to the check, in a blank page of its own, and parses the answer. */
export async function askCheck<Name extends keyof Examiner, Value>(
  { browser, check, seed }: { browser: Browser; check: string; seed: string },
  name: Name,
  args: AfterSeed<Name>,
  schema: z.ZodType<Value>,
): Promise<Value> {
  const expression = `(() => { let exposed; const expose = (functions) => { exposed = functions; };
${[NO_CHANCE, browserAsset('frontier-examiner.js'), check].join('\n')}
; return exposed.${name}(${CHECK_GLOBAL}.default, ...${JSON.stringify([seedWords(seed), ...args])}); })()`;
  try {
    const parsed = schema.safeParse(await browser.sandbox((sandbox) => sandbox.evaluate(expression)));
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    throw new Error(`${toDotPath(issue?.path ?? []) || name}: ${issue?.message}`);
  } catch (error) {
    throw error instanceof BrowserFault ? error : new Error(`The task's check broke: ${messageOf(error)}`);
  }
}
