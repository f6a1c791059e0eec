import { type Options, Parser, type Program } from 'acorn';
import { MAX_SCRIPT_DEPTH, OverLimit } from '../limits.js';
import type { Script } from './scripts.js';

export interface SyntaxFault {
  message: string;
  /** An offset into the script's source. */
  offset: number;
}

export type Parsed = { program: Program } | { error: SyntaxFault };

// Every recursion of acorn's grammar that real nesting can cause passes through one of these.
const RECURSIVE_RULES = ['parseStatement', 'parseMaybeUnary', 'parseBindingAtom'];
const TOO_DEEP = `a script nests over ${MAX_SCRIPT_DEPTH} deep.`;

class DepthLimitedParser extends Parser {
  depth = 0;
}

for (const rule of RECURSIVE_RULES) {
  const parseRule: (...values: unknown[]) => unknown = Reflect.get(Parser.prototype, rule);
  Reflect.set(DepthLimitedParser.prototype, rule, function (this: DepthLimitedParser, ...values: unknown[]): unknown {
    if (++this.depth > MAX_SCRIPT_DEPTH) throw new OverLimit(TOO_DEEP);
    const node = parseRule.apply(this, values);
    this.depth--;
    return node;
  });
}

/** Throws `OverLimit` for a script that is too deep to read, which is not the same as a syntax error. */
export function parseScript(script: Script): Parsed {
  const options: Options = {
    // Pinned, so that a newer acorn cannot change an old score.
    ecmaVersion: 2025,
    sourceType: script.kind === 'module' ? 'module' : 'script',
    allowReturnOutsideFunction: script.kind === 'handler',
  };
  try {
    return { program: DepthLimitedParser.parse(script.source, options) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // acorn reports an overflow of its stack as a syntax error.
    if (error.message.startsWith('Not enough stack space')) throw new OverLimit('a script overflows the parser.');
    const offset = 'pos' in error && typeof error.pos === 'number' ? error.pos : 0;
    return { error: { message: error.message.replace(/ \(\d+:\d+\)$/, ''), offset } };
  }
}
