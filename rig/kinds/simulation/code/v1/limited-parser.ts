import { type Options, Parser } from 'acorn';
import { MAX_NAMES_IN_SCOPE, MAX_SCRIPT_DEPTH, OverLimit } from '../limits.js';

/** acorn, made to throw `OverLimit` before it runs out of stack or time. */
export class LimitedParser extends Parser {
  depth = 0;
  declare currentScope: () => Record<'var' | 'lexical' | 'functions', string[]>;

  constructor(options: Options, input: string, start?: number) {
    super(options, input, start);
    // acorn builds its options in V8's slow dictionary mode, and reads them at every token. A copy is quick.
    this.options = { ...this.options };
  }
}

type Method = (this: LimitedParser, ...values: unknown[]) => unknown;

/** acorn's plugins override these methods, which its types leave out. */
function wrap(method: string, around: (original: Method) => Method): void {
  Reflect.set(LimitedParser.prototype, method, around(Reflect.get(Parser.prototype, method)));
}

// Blocks, brackets and patterns each nest through one of these rules.
for (const rule of ['parseStatement', 'parseMaybeUnary', 'parseBindingAtom']) {
  wrap(
    rule,
    (original) =>
      function (...values) {
        if (++this.depth > MAX_SCRIPT_DEPTH) throw new OverLimit(`a script nests over ${MAX_SCRIPT_DEPTH} deep.`);
        const node = original.apply(this, values);
        this.depth--;
        return node;
      },
  );
}

wrap(
  'declareName',
  (original) =>
    function (...values) {
      const scope = this.currentScope();
      const names = scope.var.length + scope.lexical.length + scope.functions.length;
      if (names < MAX_NAMES_IN_SCOPE) return original.apply(this, values);
      throw new OverLimit(`a script declares over ${MAX_NAMES_IN_SCOPE} names in one scope.`);
    },
);
