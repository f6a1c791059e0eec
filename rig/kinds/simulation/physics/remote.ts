// Calls into the two browser bundles. Whatever comes back was made beside untrusted code, and is parsed.
import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { browserAsset } from '../../../package-files.js';
import { CHECK_GLOBAL } from './names.js';
import type { Driver } from './physics-driver.browser.js';
import type { Examiner } from './physics-examiner.browser.js';

export interface Evaluator {
  evaluate<Value>(expression: string): Promise<Value>;
}

async function call<Value>(
  where: Evaluator,
  code: string,
  invocation: string,
  schema: z.ZodType<Value>,
): Promise<Value> {
  const expression = `(() => { let exposed; const expose = (functions) => { exposed = functions; };
${code}
; return exposed.${invocation}; })()`;
  const parsed = schema.safeParse(await where.evaluate<unknown>(expression));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(`${toDotPath(issue?.path ?? [])}: ${issue?.message}`);
}

export function callDriver<Name extends keyof Driver, Value>(
  page: Evaluator,
  name: Name,
  args: Parameters<Driver[Name]>,
  schema: z.ZodType<Value>,
): Promise<Value> {
  return call(page, browserAsset('physics-driver.js'), `${name}(...${JSON.stringify(args)})`, schema);
}

type AfterCheck<Name extends keyof Examiner> =
  Parameters<Examiner[Name]> extends [unknown, ...infer Rest] ? Rest : never;

export function callExaminer<Name extends keyof Examiner, Value>(
  sandbox: Evaluator,
  check: string,
  name: Name,
  args: AfterCheck<Name>,
  schema: z.ZodType<Value>,
): Promise<Value> {
  // An audit must be able to repeat the parameters, so there is one source of chance.
  const noChance = `Math.random = () => { throw new Error('Math.random cannot be repeated; use between or pick'); };`;
  const code = [noChance, browserAsset('physics-examiner.js'), check].join('\n');
  return call(sandbox, code, `${name}(${CHECK_GLOBAL}.default, ...${JSON.stringify(args)})`, schema);
}
