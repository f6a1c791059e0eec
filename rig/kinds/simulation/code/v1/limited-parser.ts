import { Parser } from 'acorn';
import { MAX_NAMES_IN_SCOPE, MAX_SCRIPT_DEPTH, OverLimit } from '../limits.js';

/** acorn, made to throw `OverLimit` before it runs out of stack or time. */
export class LimitedParser extends Parser {
  depth = 0;
  declare currentScope: () => Record<'var' | 'lexical' | 'functions', string[]>;
}

/** acorn's plugins override these methods, which its types leave out. */
function wrap(method: string, around: (parser: LimitedParser, proceed: () => unknown) => unknown): void {
  const original: (...values: unknown[]) => unknown = Reflect.get(Parser.prototype, method);
  Reflect.set(LimitedParser.prototype, method, function (this: LimitedParser, ...values: unknown[]): unknown {
    return around(this, () => original.apply(this, values));
  });
}

// Blocks, brackets and patterns each nest through one of these rules.
for (const rule of ['parseStatement', 'parseMaybeUnary', 'parseBindingAtom']) {
  wrap(rule, (parser, proceed) => {
    if (++parser.depth > MAX_SCRIPT_DEPTH) throw new OverLimit(`a script nests over ${MAX_SCRIPT_DEPTH} deep.`);
    const node = proceed();
    parser.depth--;
    return node;
  });
}

wrap('declareName', (parser, proceed) => {
  const scope = parser.currentScope();
  if (scope.var.length + scope.lexical.length + scope.functions.length < MAX_NAMES_IN_SCOPE) return proceed();
  throw new OverLimit(`a script declares over ${MAX_NAMES_IN_SCOPE} names in one scope.`);
});
