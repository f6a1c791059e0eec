import { RESERVED_PREFIX } from '../names.js';
import { CALL, COSTLY } from '../prices.js';
import { RULES } from '../rules.js';
import { breakRule, refill, spend } from './counter.js';
import {
  apply,
  bareTable,
  getProperty,
  hasProperty,
  ITERATOR,
  type Method,
  NativeProxy,
  setProperty,
  startsWith,
  toObject,
} from './natives.js';
import { isStackOverflow, report } from './page-errors.js';
import { inheritedKeyCount, keyCount, sizeOf } from './sizes.js';

const ARRAY_VALUES = Array.prototype[ITERATOR];

/** The functions of inline handlers, by the text of their attribute. */
export const handlers = bareTable<Method>();

/** What `with` is given in place of `value`, so that it can neither supply nor overhear the meter's names. */
function scope(value: unknown): object {
  const owner: object = toObject(value);
  const onOwner = {
    __proto__: null,
    apply: (method: Method, self: unknown, args: unknown[]) => apply(method, self === proxy ? owner : self, args),
  };
  const traps = {
    __proto__: null,
    has: (_: object, key: PropertyKey) =>
      !(typeof key === 'string' && startsWith(key, RESERVED_PREFIX)) && hasProperty(owner, key),
    set: (_: object, key: PropertyKey, next: unknown) => setProperty(owner, key, next),
    get(_: object, key: PropertyKey): unknown {
      const found: unknown = getProperty(owner, key);
      return typeof found === 'function' ? new NativeProxy(found as Method, onOwner) : found;
    },
  };
  const proxy: object = new NativeProxy(bareTable(), traps);
  return proxy;
}

/** What instrumented code calls. The page is never given this object, not even as a receiver. */
export const operations = {
  refill,
  breakRule,
  report,
  scope,
  /** Exceptions that a `try` has met, less those found not to be an overflow of the stack. */
  overflows: 0,

  caught(thrown: unknown): void {
    if (isStackOverflow(thrown)) breakRule(RULES.stack);
    operations.overflows--;
  },

  /** Stops code that resumes when the page may not run. */
  checked<Value>(value: Value): Value {
    spend(0);
    return value;
  },

  spread(list: unknown[]): unknown[] {
    // A call spreads this list once more, and must find in it no more than was paid for.
    if (list[ITERATOR] !== ARRAY_VALUES) breakRule(RULES.tampering);
    spend(CALL + list.length);
    return list;
  },

  enumerated<Value>(value: Value): Value {
    spend(COSTLY + inheritedKeyCount(value));
    return value;
  },

  delegated<Value>(value: Value): Value {
    spend(COSTLY + sizeOf(value));
    return value;
  },

  copied(rest: unknown): true {
    spend(keyCount(rest));
    return true;
  },

  addHandler(source: string, handler: Method): void {
    handlers[source] = handler;
  },
};
export type Operations = typeof operations;
