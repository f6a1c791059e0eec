// The page shares its built-ins with the meter, and may replace any of them. So once it has started, code in this
// folder uses only what is taken here beforehand: no methods, iterators, spreading or reading past a list's end.

export type Method = (this: unknown, ...args: unknown[]) => unknown;

export const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
export const { get: getProperty, set: setProperty, has: hasProperty } = Reflect;
export const { isArray } = Array;
export const { isView } = ArrayBuffer;
export const { isFinite: isFiniteNumber } = Number;
export const { ceil, clz32, floor, imul, max, min } = Math;
export const { parse: parseJson, stringify: toJson } = JSON;
export const NativeProxy = Proxy;
export const toObject = Object;
export const toText = String;
export const ITERATOR: typeof Symbol.iterator = Symbol.iterator;

/** A method as a function whose first argument is its receiver. */
export function uncurried<Args extends unknown[], Result>(
  method: ((...args: Args) => Result) | undefined,
): (self: unknown, ...args: Args) => Result {
  return Function.prototype.call.bind(method as Method) as (self: unknown, ...args: Args) => Result;
}

export function getterOf<Value>(owner: object, key: PropertyKey): (self: unknown) => Value {
  return uncurried(getOwnPropertyDescriptor(owner, key)?.get as () => Value);
}

export const TYPED_PROTOTYPE = getPrototypeOf(Int8Array.prototype) as object;
export const startsWith = uncurried(String.prototype.startsWith);
export const sliceText = uncurried(String.prototype.slice);

export function isObject(value: unknown): value is object {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

export function argument(args: unknown[], index: number): unknown {
  return index < args.length ? args[index] : undefined;
}

/** A table that inherits nothing, and so nothing that the page has planted. */
export function bareTable<Value>(): Record<PropertyKey, Value | undefined> {
  return { __proto__: null } as unknown as Record<PropertyKey, Value | undefined>;
}

/** The object at a dotted path from the window, if this browser has it. Only for use before the page starts. */
export function builtIn(path: string): object | undefined {
  const found = path
    .split('.')
    .reduce<unknown>((owner, key) => (isObject(owner) ? getProperty(owner, key) : undefined), globalThis);
  return isObject(found) ? found : undefined;
}

/** Sets a property, keeping its attributes. Only for use before the page starts. */
export function replace(owner: object | undefined, key: PropertyKey, value: unknown): void {
  if (owner) defineProperty(owner, key, { value, writable: true, configurable: true });
}
