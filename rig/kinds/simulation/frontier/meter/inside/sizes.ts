import { spend } from './counter.js';
import {
  floor,
  getProperty,
  getPrototypeOf,
  getterOf,
  isArray,
  isObject,
  isView,
  NativeProxy,
  ownKeys,
  setProperty,
  TYPED_PROTOTYPE,
  uncurried,
} from './natives.js';

const typedName = getterOf<string | undefined>(TYPED_PROTOTYPE, Symbol.toStringTag);
export const typedLength = getterOf<number>(TYPED_PROTOTYPE, 'length');

const proxies = new WeakSet<object>();
const addTo = uncurried(WeakSet.prototype.add);
const isIn = uncurried(WeakSet.prototype.has);
let anyProxies = false;

/** A proxy passes for an array, and can give the meter one length and a built-in another. */
export function noteProxy(proxy: object): void {
  anyProxies = true;
  addTo(proxies, proxy);
}

export function isProxy(value: object): boolean {
  return anyProxies && isIn(proxies, value);
}

export function isTyped(value: unknown): boolean {
  return isView(value) && typedName(value) !== undefined;
}

function isTrueArray(value: unknown): value is unknown[] {
  return isArray(value) && !isProxy(value);
}

/** The length of a string, an array or a typed array, found without running any of the page's code. Otherwise 0. */
export function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object') return 0;
  if (isTrueArray(value)) return value.length;
  return isTyped(value) ? typedLength(value) : 0;
}

export function sizeOfAll(values: unknown[]): number {
  let size = 0;
  for (let index = 0; index < values.length; index++) size += sizeOf(values[index]);
  return size;
}

export function keyCount(value: unknown): number {
  return sizeOf(value) || (isObject(value) ? ownKeys(value).length : 0);
}

/** What `for...in` has to look through, leaving out the prototype at the root. */
export function inheritedKeyCount(value: unknown): number {
  let count = keyCount(value);
  let owner = isObject(value) && sizeOf(value) === 0 ? getPrototypeOf(value) : null;
  for (; owner !== null && getPrototypeOf(owner) !== null; owner = getPrototypeOf(owner)) {
    // A proxy can make the chain endless.
    spend(1);
    count += keyCount(owner);
  }
  return count;
}

/** Any other object that a built-in treats as a list is charged for the very length that the built-in is given. */
export function payingForLength(list: unknown): unknown {
  if (!isObject(list) || isTrueArray(list) || isTyped(list)) return list;
  const traps = {
    __proto__: null,
    set: (_: object, key: PropertyKey, value: unknown) => setProperty(list, key, value),
    get(_: object, key: PropertyKey): unknown {
      if (key !== 'length') return getProperty(list, key);
      const length = +getProperty(list, key);
      spend(length > 0 ? floor(length) : 0);
      return length;
    },
  };
  return new NativeProxy(list, traps);
}
