// The ways of charging for a built-in. Each takes the native function and gives the one that the page gets.
import { CALL, COSTLY } from '../prices.js';
import { spend } from './counter.js';
import { apply, argument, clz32, floor, isArray, isObject, type Method, max, min } from './natives.js';
import { keyCount, payingForLength, sizeOf, sizeOfAll } from './sizes.js';

export type Tariff = (native: Method) => Method;

/** The call itself has been paid for where it was made. */
const BASE = COSTLY - CALL;

export const free: Tariff = (native) => native;

export const flat =
  (price = BASE): Tariff =>
  (native) =>
    function (...args) {
      spend(price);
      return apply(native, this, args);
    };

/** For `Math` functions of one number. The compiler inlines this, and the function with it. */
export const unary: Tariff = (native) => (value) => {
  spend(BASE);
  return native(value);
};

export const binary: Tariff = (native) => (first, second) => {
  spend(BASE);
  return native(first, second);
};

export const before =
  (size: (self: unknown, args: unknown[]) => number): Tariff =>
  (native) =>
    function (...args) {
      spend(BASE + size(this, args));
      return apply(native, this, args);
    };

export const after =
  (size: (result: unknown, self: unknown, args: unknown[]) => number): Tariff =>
  (native) =>
    function (...args) {
      const result = apply(native, this, args);
      spend(BASE + size(result, this, args));
      return result;
    };

/** Paid as the walk goes: lists that share their parts can hold far more visits than memory. */
function payForNesting(list: unknown, depth: number): void {
  const length = sizeOf(list);
  spend(length);
  for (let index = 0; depth >= 1 && index < length; index++) {
    const item = (list as unknown[])[index];
    if (isArray(item)) payForNesting(item, depth - 1);
  }
}

export const byNesting: Tariff = (native) =>
  function (...args) {
    const given = argument(args, 0);
    const depth = given === undefined ? 1 : +(given as number);
    spend(BASE);
    payForNesting(this, depth);
    return apply(native, this, [depth]);
  };

/** What every built-in gets unless it is known to handle less: its receiver, its arguments and its result. */
export const bySize =
  (perElement: number): Tariff =>
  (native) =>
    function (...args) {
      spend(BASE + perElement * (sizeOf(this) + sizeOfAll(args)));
      const result = apply(native, this, args);
      if (result !== this) spend(perElement * sizeOf(result));
      return result;
    };

// Keys are counted as well, since a page can have a list's method build some other object.
export const byResult = after(keyCount);
export const byArguments = before((_, args) => sizeOfAll(args));

export const byKeys = before((_, args) => {
  let count = 0;
  for (let index = 0; index < args.length; index++) count += keyCount(args[index]);
  return count;
});

/** A key that is text has to be hashed. */
export const byKey: Tariff = (native) =>
  function (key, value) {
    spend(typeof key === 'string' ? BASE + key.length : BASE);
    return apply(native, this, [key, value]);
  };

/** Where a built-in will take `value` to point. Anything but a number could be read twice, so it counts as `worst`. */
function position(value: unknown, length: number, worst: number): number {
  if (typeof value !== 'number' || !(value > -Infinity)) return worst;
  return value <= -1 ? max(0, length - floor(-value)) : min(length, floor(max(0, value)));
}

/** For a method whose arguments at `first` and after it are a start and an end. */
export const byRange = (first: number): Tariff =>
  before((self, args) => {
    const length = sizeOf(self);
    return max(0, position(argument(args, first + 1), length, length) - position(argument(args, first), length, 0));
  });

export const byDistance = after((found, self, args) => {
  const length = sizeOf(self);
  const end = typeof found === 'number' && found >= 0 ? found + 1 : length;
  const needle = argument(args, 0);
  const start = argument(args, 1);
  const skipped = typeof start === 'number' && start > 0 ? position(start, length, 0) : 0;
  return max(0, end - skipped) + (typeof needle === 'string' ? needle.length : 0);
});

export const bySplice = before((self, args) => sizeOf(self) - position(argument(args, 0), sizeOf(self), 0));

export const bySorting = before((self) => sizeOf(self) * (32 - clz32(sizeOf(self))));

/** For a method that may stop early, or has no size: each call of its callback is charged, be that native or not. */
export const byVisits: Tariff = (native) =>
  function (...args) {
    spend(BASE);
    const callback = argument(args, 0);
    if (typeof callback === 'function') {
      args[0] = function (this: unknown, ...values: unknown[]): unknown {
        spend(CALL);
        return apply(callback, this, values);
      };
    }
    return apply(native, this, args);
  };

/** For a function that drains the iterable in its first argument. */
export const byDraining =
  (perElement: number): Tariff =>
  (native) =>
    function (...args) {
      if (args.length > 0) args[0] = [...(args[0] as unknown[])];
      spend(BASE + perElement * sizeOf(argument(args, 0)));
      return apply(native, this, args);
    };

/** For a function whose argument at `index` is a list of any kind. */
export const byList =
  (index: number): Tariff =>
  (native) =>
    function (...args) {
      spend(BASE + sizeOf(argument(args, index)));
      if (index < args.length) args[index] = payingForLength(args[index]);
      return apply(native, this, args);
    };

/** An array's methods work on any object with a length. */
export function onAnyList(method: Method): Method {
  return function (...args) {
    const list = payingForLength(this);
    const result = apply(method, list, args);
    return result === list ? this : result;
  };
}

/** A bound function passes its arguments again on every call. */
export const byBoundArguments: Tariff = (native) =>
  function (...args) {
    spend(BASE + args.length);
    const bound = apply(native, this, args);
    return args.length > COSTLY && isObject(bound) ? flat(args.length)(bound as Method) : bound;
  };
